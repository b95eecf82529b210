import { api, loadRules, withQuery } from '../lib/api.js';
import { fill, h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { report } from '../lib/notices.js';
import { coalesced, every } from '../lib/timing.js';
import { button, field, kept, linkBox, panel, select } from '../lib/widgets.js';
import { createPeriod, createVariantFilter } from '../lobby/filters.js';
import { drawGames } from '../lobby/games.js';
import { clubName, clubRoute, keepClub } from './clubs.js';
import { drawLeaderboard } from './table.js';

const REFRESH_MS = 5000;
const ORDERS = /** @type {const} */ (['score', 'rating', 'wins', 'games']);

/** @type {import('../main.js').Page} */
export async function clubPage(root, signal, query) {
  const collection = new URLSearchParams(query).get('label') ?? '';
  const list = await loadRules();
  const games = h('div', { id: 'club-games' });
  const showGames = async () => {
    const { data } = await api(withQuery('/games', { collection, limit: 12 }), { signal });
    redraw(games, data, () => drawGames(data, list, t('noClubGames')));
  };
  await showGames();
  keepClub(collection, true);

  const sort = select('sort', ORDERS.map((order) => [order, t(`by.${order}`)]));
  const period = createPeriod(`club ${collection}`);
  const variant = createVariantFilter(`club ${collection}`);
  const standings = h('div', { id: 'leaderboard', class: 'stack' });
  const rank = coalesced(async () => void fill(standings, await drawLeaderboard({ collection, sort: sort.value, ...period.read(), ...variant.read() }, t('nobodyInClub'), signal)), report);
  const forget = () => {
    keepClub(collection, false);
    location.hash = '#/ranking';
  };
  fill(root, h('div', 'stack narrow',
    h('div', 'heading', h('h1', 'player-name', h('bdi', 'name', clubName(collection))),
      h('a', { id: 'new-table', class: 'button primary', href: withQuery('#/new', { club: collection }) }, t('clubTable'))),
    panel(t('clubGames'), games),
    panel(t('leaderboard'), h('div', { class: 'fields', onchange: rank }, period.fields, field(t('variant'), variant.control), field(t('sortBy'), kept(`club ${collection}`, sort))), standings),
    panel(t('clubLink'), h('p', 'muted', t('clubLinkHelp')), linkBox(t('clubLink'), clubRoute(collection)),
      h('div', 'row', button(t('forgetClub'), forget, { id: 'forget-club' })))));
  const refresh = coalesced(showGames, report);
  every(REFRESH_MS, signal, () => document.hidden || refresh());
  await rank();
}
