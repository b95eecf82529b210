import { playerName } from '../cards/moves.js';
import { h } from '../lib/dom.js';
import { dateText, signed, t } from '../lib/i18n.js';
import { recall } from '../lib/storage.js';
import { outcomeText } from '../table/result.js';

/** One game in a list, as a link to its table or its replay. @param {Api.Summary} game */
export function drawGame({ id, rules, seats, phase, result, created_at }) {
  const { seat, token } = recall(id);
  const open = seats.filter((player) => player.open).length;
  const score = result?.winner && seat !== undefined ? result.scores[seat] : null;
  const state = result ? outcomeText(result) : open ? t('seatsOpen', { n: open }) : t(`phase.${phase}`);
  const action = result ? 'review' : token ? 'resume' : open ? 'join' : 'watch';
  const names = seats.filter((player) => !player.open).flatMap((player) => [', ', h('bdi', '', playerName(player))]).slice(1);
  return h('li', '', h('a', { class: 'game', href: result ? `#/replays/${id}` : `#/games/${id}` },
    h('span', 'about', h('b', '', names.length ? names : t('openSeat')), h('small', '', `${t(`rules.${rules}`)} · ${state} · ${dateText(created_at)}`)),
    score !== null && h('b', score < 0 ? 'loss' : 'gain', signed(score)),
    h('span', 'go', t(action))));
}

/** @param {Api.Summary[]} games @param {string} none what to say if there are none */
export function drawGames(games, none) {
  return games.length ? h('ul', 'games', games.map(drawGame)) : h('p', 'empty', none);
}
