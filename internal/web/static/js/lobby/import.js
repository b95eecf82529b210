import { ApiError, create, withQuery } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { explain, report } from '../lib/notices.js';
import { settings } from '../lib/storage.js';
import { button, closeDialog, field, guarded, openDialog, showAgain } from '../lib/widgets.js';
import { startAtImports } from './filters.js';

/** The server's limit. Past it, an upload would only be cut off. */
const MOST_KIB = 3072;

/** A file goes as its bytes, so that the server can tell its encoding. @param {Blob} record */
async function importRecord(record) {
  if (record.size > MOST_KIB * 1024) throw new ApiError({ code: 'too_large', detail: t('recordTooLarge', { n: MOST_KIB }) }, 413);
  /** @type {Api.ImportedPack} */
  const pack = await create(withQuery('/replays/import', { collection: settings.collection }), record);
  startAtImports();
  if (pack.games.length + pack.refused.length > 1) showPack(pack);
  else location.hash = `#/replays/${pack.games[0].id}`;
}

/** @param {Api.ImportedPack} pack */
function showPack({ games, refused }) {
  const added = games.filter((game) => game.new).length;
  const show = () => {
    closeDialog();
    // The list may be the page behind, which has to be read again.
    if (location.hash === '#/replays') showAgain();
    else location.hash = '#/replays';
  };
  openDialog(t('import'), h('div', 'stack',
    h('p', { id: 'pack-counts' }, t('packCounts', { added, present: games.length - added, refused: refused.length })),
    button(t('showImported'), show, { id: 'show-imported', class: 'primary' }),
    refused.map(({ problem }) => h('p', 'problem', explain(new ApiError(problem))))));
}

export function openImport() {
  const text = h('textarea', { id: 'record', rows: 9, required: true, spellcheck: 'false' });
  const file = h('input', { id: 'record-file', type: 'file' });
  file.addEventListener('change', guarded(async () => {
    const [chosen] = file.files ?? [];
    // Emptied, so that choosing the same file again after mending it is a change too.
    if (chosen) await importRecord(chosen).finally(() => (file.value = ''));
  }));
  openDialog(t('import'), h('form', { class: 'stack', onsubmit: guarded(() => importRecord(new Blob([text.value]))) },
    field(t('pasteRecord'), text, t('importHelp')), field(t('chooseFile'), file), h('button', { id: 'import-text', class: 'primary' }, t('importAction'))));
}

/** Lets a file be dropped anywhere on the page. @param {AbortSignal} signal */
export function acceptDrops(signal) {
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(), { signal });
  addEventListener('drop', (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    importRecord(file).catch(report);
  }, { signal });
}
