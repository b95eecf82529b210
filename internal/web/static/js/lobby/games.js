import { playerName } from '../cards/moves.js';
import { api, loadRules, withQuery } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { dateText, signed, t } from '../lib/i18n.js';
import { moreButton } from '../lib/widgets.js';
import { outcomeText } from '../table/result.js';
import { ownSeat } from '../viewer/seat.js';
import { gameName } from './variants.js';

/** One game in a list, as a link to its table or its replay. @param {Api.Summary} game @param {Api.RulesList} list */
function drawGame(game, list) {
  const { id, seats, phase, result, created_at } = game;
  const seat = ownSeat({ id, seats });
  const open = seats.filter((player) => player.open).length;
  const score = result?.winner && seat !== undefined ? result.scores[seat] : null;
  const state = result ? outcomeText(result) : open ? t('seatsOpen', { n: open }) : t(`phase.${phase}`);
  const action = result ? 'review' : seat !== undefined ? 'resume' : open ? 'join' : 'watch';
  const names = seats.filter((player) => !player.open).flatMap((player) => [', ', h('bdi', '', playerName(player))]).slice(1);
  return h('li', '', h('a', { class: 'game', href: result ? `#/replays/${id}` : `#/games/${id}` },
    h('span', 'about', h('b', '', names.length ? names : t('openSeat')), h('small', '', `${gameName(game, list)} · ${state} · ${dateText(created_at)}`)),
    score !== null && h('b', score < 0 ? 'loss' : 'gain', signed(score)),
    h('span', 'go', t(action))));
}

/** @param {Api.Summary[]} games @param {Api.RulesList} list @param {string} none what to say if there are none */
export function drawGames(games, list, none) {
  return games.length ? h('ul', 'games', games.map((game) => drawGame(game, list))) : h('p', 'empty', none);
}

/** The first page of a list of games, and a button for more. @param {string} path @param {Record<string, unknown>} query @param {string} none @param {AbortSignal} signal */
export async function listGames(path, query, none, signal) {
  /** @param {string | null} cursor @returns {Promise<Api.List<Api.Summary>>} */
  const load = (cursor) => api(withQuery(path, { ...query, cursor }), { signal });
  const [first, list] = await Promise.all([load(null), loadRules()]);
  const games = drawGames(first.data, list, none);
  return [games, moreButton(first, load, (game) => games.append(drawGame(game, list)))];
}
