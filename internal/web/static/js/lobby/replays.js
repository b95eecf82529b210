import { loadRules } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { report } from '../lib/notices.js';
import { coalesced } from '../lib/timing.js';
import { button } from '../lib/widgets.js';
import { createFilters } from './filters.js';
import { listGames } from './games.js';
import { acceptDrops, openImport } from './import.js';

const PAGE_SIZE = 20;

/** @type {import('../main.js').Page} */
export async function replaysPage(root, signal) {
  const filters = createFilters(await loadRules(), 'replays');
  const results = h('section', { id: 'replays', class: 'panel' }, h('p', 'empty', t('loading')));

  const search = coalesced(async () => {
    const query = filters.read();
    if (!query) return void fill(results, h('p', 'empty', t('giveLabel')));
    const { player_id: own, ...rest } = query;
    fill(results, await listGames(own ? '/me/games' : '/replays', { ...rest, phase: 'finished', limit: PAGE_SIZE }, t('noReplays'), signal));
  }, report);

  fill(root, h('div', 'stack narrow',
    h('div', 'heading', h('h1', '', t('replays')), button(t('import'), openImport, { id: 'import' })),
    h('div', { class: 'panel fields', onchange: search }, filters.fields), results));
  acceptDrops(signal);
  await search();
}
