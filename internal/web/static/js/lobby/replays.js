import { api, loadRules, withQuery } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { report } from '../lib/notices.js';
import { coalesced } from '../lib/timing.js';
import { button } from '../lib/widgets.js';
import { createFilters } from './fields.js';
import { drawGame, drawGames } from './games.js';
import { acceptDrops, openImport } from './import.js';

const PAGE_SIZE = 20;

/** @type {import('../main.js').Page} */
export async function replaysPage(root, signal) {
  const filters = createFilters(await loadRules());
  const results = h('section', { id: 'replays', class: 'panel' }, h('p', 'empty', t('loading')));

  const search = coalesced(async () => {
    const query = filters.read();
    if (!query) return void fill(results, h('p', 'empty', t('giveLabel')));
    /** @param {string | null} cursor @returns {Promise<Api.List<Api.Summary>>} */
    const load = (cursor) => api(withQuery('/replays', { ...query, limit: PAGE_SIZE, cursor }), { signal });
    let page = await load(null);
    const games = drawGames(page.data, t('noReplays'));
    const more = button(t('more'), async () => {
      page = await load(page.next_cursor);
      games.append(...page.data.map(drawGame));
      more.hidden = !page.next_cursor;
    }, { id: 'more', hidden: !page.next_cursor });
    fill(results, games, more);
  }, report);

  fill(root, h('div', 'stack narrow',
    h('div', 'heading', h('h1', '', t('replays')), button(t('import'), openImport, { id: 'import' })),
    h('div', { class: 'panel fields', onchange: search }, filters.fields), results));
  acceptDrops(signal);
  await search();
}
