import { api, loadRules, withQuery } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t, term } from '../lib/i18n.js';
import { explain, isAbort } from '../lib/notices.js';
import { coalesced } from '../lib/timing.js';
import { field, kept, select } from '../lib/widgets.js';
import { createFilters } from '../lobby/filters.js';
import { drawStats } from './charts.js';

/** @type {import('../main.js').Page} */
export async function statsPage(root, signal) {
  const list = await loadRules();
  const filters = createFilters(list, 'stats');
  const bot = select('filter-bot', [['', t('anybody')], ...list.bots.map((name) => /** @type {[string, string]} */ ([name, term(`bot.${name}`, name)]))]);
  const source = select('source', [['server', t('source.server')], ['all', t('source.all')]]);
  const csv = h('a', { id: 'csv', class: 'button', download: 'doudizhu-stats.csv' }, t('download', { extension: 'csv' }));
  const results = h('div', { id: 'stats', class: 'stack' }, h('p', 'empty', t('loading')));

  const count = coalesced(async () => {
    const chosen = filters.read();
    csv.hidden = !chosen;
    if (!chosen) return void fill(results, h('p', 'empty', t('giveLabel')));
    const query = { ...chosen, bot: bot.value, source: source.value };
    csv.href = withQuery('api/v1/stats', { ...query, format: 'csv' });
    fill(results, drawStats(await api(withQuery('/stats', query), { signal })));
  }, (error) => isAbort(error) || fill(results, h('p', { class: 'problem', role: 'alert' }, explain(error))));

  fill(root, h('div', 'stack', h('div', 'heading', h('h1', '', t('statistics')), csv),
    h('div', { class: 'panel fields tight', onchange: count }, filters.fields, field(t('bot'), kept('stats', bot)), field(t('deals'), kept('stats', source))),
    results));
  await count();
}
