import { api, ApiError, create, loadRules, withQuery } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { sentenceText, t } from '../lib/i18n.js';
import { explain, notify, report } from '../lib/notices.js';
import { recallDraft, saveDraft, settings } from '../lib/storage.js';
import { coalesced } from '../lib/timing.js';
import { button, closeDialog, field, guarded, openDialog, showAgain } from '../lib/widgets.js';
import { createEditor } from './editor.js';
import { startAtImports } from './filters.js';
import { drawPreview, lineAtFault } from './preview.js';

/** The server's limit. Past it, an upload would only be cut off. */
const MOST_KIB = 3072;
const PREVIEW_GAP_MS = 400;

/** @param {Blob} record */
function withinLimit(record) {
  if (record.size > MOST_KIB * 1024) throw new ApiError({ code: 'too_large', detail: t('recordTooLarge', { n: MOST_KIB }) }, 413);
  return record;
}

/** A file goes as its bytes, so that the server can tell its encoding. @param {Blob} record */
async function importRecord(record) {
  /** @type {Api.ImportedPack} */
  const pack = await create(withQuery('/replays/import', { collection: settings.collection }), withinLimit(record));
  startAtImports();
  if (pack.games.length + pack.refused.length > 1) {
    showPack(pack);
  } else {
    location.hash = `#/replays/${pack.games[0].id}`;
    pack.warnings.forEach((warning) => notify(sentenceText(warning), 'warning'));
  }
  return pack;
}

/** @param {Api.ImportedPack} pack */
function showPack({ games, refused, warnings }) {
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
    refused.map(({ problem }) => h('p', 'problem', explain(new ApiError(problem)))),
    warnings.map((warning) => h('p', 'assumed', sentenceText(warning)))));
}

export function openImport() {
  const editor = createEditor(recallDraft(), t('recordExample'));
  const preview = h('div', { id: 'preview', class: 'stack' });
  const useExample = button(t('useExample'), () => editor.replace(t('recordExample')), { id: 'use-example' });
  const showReading = coalesced(async () => {
    const typed = editor.input.value;
    const records = await previewOf(typed);
    if (typed !== editor.input.value) return;
    editor.mark(records.flatMap(lineAtFault));
    fill(preview, drawPreview(records, await loadRules()));
  }, (error) => fill(preview, h('p', 'problem', explain(error))), PREVIEW_GAP_MS);
  const follow = () => {
    useExample.hidden = editor.input.value !== '';
    document.querySelector('dialog > .problem')?.remove();
    saveDraft(editor.input.value);
    showReading();
  };
  editor.input.addEventListener('input', follow);

  const file = h('input', { id: 'record-file', type: 'file' });
  file.addEventListener('change', guarded(async () => {
    const [chosen] = file.files ?? [];
    // Emptied, so that choosing the same file again after mending it is a change too.
    if (chosen) await importRecord(chosen).finally(() => (file.value = ''));
  }));
  const submit = async () => {
    const { refused } = await importRecord(new Blob([editor.input.value]));
    if (!refused.length) saveDraft('');
  };
  openDialog(t('import'), h('form', { class: 'stack', onsubmit: guarded(submit) },
    field(t('pasteRecord'), editor.element, t('wildRecordHelp')), h('div', 'row', h('button', { id: 'import-text', class: 'primary' }, t('importAction')), useExample),
    preview, field(t('chooseFile'), file, t('importHelp')))).classList.add('growing');
  follow();
}

/** @param {string} text @returns {Promise<Api.PreviewedRecord[]>} */
async function previewOf(text) {
  return text.trim() ? (await api('/replays/preview', { body: withinLimit(new Blob([text])) })).data : [];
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
