import { loadRules } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { report } from '../lib/notices.js';
import { coalesced } from '../lib/timing.js';
import { field, kept, select } from '../lib/widgets.js';
import { poolChoices } from '../lobby/variants.js';
import { drawClubs } from './clubs.js';
import { drawLeaderboard } from './table.js';

/** @type {import('../main.js').Page} */
export async function rankingPage(root, signal) {
  const pool = select('pool', poolChoices(await loadRules()));
  const bots = select('who', [['', t('people')], [true, t('botAccounts')]]);
  const results = h('div', { id: 'leaderboard', class: 'stack' }, h('p', 'empty', t('loading')));
  const show = coalesced(async () => void fill(results, await drawLeaderboard({ pool: pool.value, bots: bots.value }, t('nobodyRated'), signal)), report);
  fill(root, h('div', 'stack narrow', h('h1', '', t('leaderboard')),
    h('section', 'panel', h('div', { class: 'fields', onchange: show }, field(t('game'), kept('ranking', pool)), field(t('scope'), kept('ranking', bots))), results),
    drawClubs()));
  await show();
}
