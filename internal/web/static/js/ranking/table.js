import { api, withQuery } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { signed, t } from '../lib/i18n.js';
import { moreButton } from '../lib/widgets.js';
import { drawName, ratingText } from '../player/names.js';
import { me } from '../player/session.js';

const PAGE_SIZE = 50;

/** @param {Api.Standing} standing @param {number} index */
function drawStanding(standing, index) {
  const { player, games, wins, score } = standing;
  return h('tr', player.id === me?.id ? 'own' : '', h('td', 'muted', index + 1),
    h('th', { scope: 'row' }, h('a', { class: 'player-name', href: `#/players/${player.id}` }, drawName(player))),
    h('td', '', h('b', '', ratingText(standing))), h('td', '', games), h('td', '', wins), h('td', score < 0 ? 'loss' : 'gain', signed(score)));
}

/** @param {Record<string, unknown>} query @param {string} none what to say if nobody is on it @param {AbortSignal} signal */
export async function drawLeaderboard(query, none, signal) {
  /** @param {string | null} cursor @returns {Promise<Api.List<Api.Standing>>} */
  const load = (cursor) => api(withQuery('/leaderboard', { ...query, limit: PAGE_SIZE, cursor }), { signal });
  const first = await load(null);
  if (!first.data.length) return [h('p', 'empty', none)];
  const rows = h('tbody', '', first.data.map(drawStanding));
  const columns = /** @type {const} */ (['player', 'by.rating', 'by.games', 'by.wins', 'by.score']);
  return [
    h('table', 'standings', h('thead', '', h('tr', '', h('td'), columns.map((key) => h('th', { scope: 'col' }, t(key))))), rows),
    moreButton(first, load, (standing) => rows.append(drawStanding(standing, rows.children.length))),
    h('small', '', t('provisionalHelp')),
  ];
}
