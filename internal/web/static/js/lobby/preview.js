import { drawFan, rankName } from '../cards/card.js';
import { moveText, playerName, readMoves } from '../cards/moves.js';
import { packOf } from '../felt/felt.js';
import { drawAvatar } from '../felt/seat.js';
import { ApiError, rulesIn } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { sentenceText, signed, t } from '../lib/i18n.js';
import { explain } from '../lib/notices.js';
import { gameName } from './variants.js';

/** A game that only lacks its end is still being typed, so no line is to blame. @param {Api.PreviewedRecord} read */
export function lineAtFault({ problem }) {
  return problem && problem.reason !== 'moves_unfinished' ? [Number(problem.params.line)] : [];
}

/**
 * What the server makes of a text: its first faulty record, or else its first.
 * @param {Api.PreviewedRecord[]} records @param {Api.RulesList} list
 */
export function drawPreview(records, list) {
  const bad = records.filter(({ problem }) => problem);
  const shown = bad[0] ?? records[0];
  if (!shown) return [];
  const { record, problem, warnings } = shown;
  return [
    records.length > 1 && h('p', { id: 'records-read' }, t('recordsRead', { n: records.length, bad: bad.length })),
    problem && h('p', { class: lineAtFault(shown).length ? 'problem' : 'assumed', role: 'status' }, explain(new ApiError(problem))),
    ...warnings.map((warning) => h('p', 'assumed', sentenceText(warning))),
    record && drawGame(record, list, !problem),
  ];
}

/** @param {Api.GameRecord} record @param {Api.RulesList} list @param {boolean} whole */
function drawGame(record, list, whole) {
  const { seats, deal, moves, options, result } = record;
  const pack = packOf(rulesIn(list, record.rules), deal);
  const landlord = deal.landlord ?? moves.find((move) => move.play)?.seat ?? null;
  /** @type {Map<number, HTMLElement>} */
  const rounds = new Map();
  for (const move of readMoves(moves, { options, seats, landlord }).filter(({ meaning }) => meaning !== 'pass')) {
    const round = rounds.get(move.round) ?? h('li');
    rounds.set(move.round, round);
    round.append(h('span', '', h('span', 'muted', playerName(seats[move.seat])), ' ', moveText(move, pack)));
  }
  return h('section', { class: 'as-read', 'aria-label': t('asRead') },
    h('b', '', gameName(record, list), deal.wild_rank !== undefined && h('span', { id: 'read-wild-rank' }, ` · ${t('wildRankIs', { rank: rankName(deal.wild_rank) })}`)),
    seats.map((player) => h('div', '', h('span', 'player', drawAvatar(player, landlord), playerName(player)), drawFan(deal.hands[player.seat], pack))),
    h('div', '', h('span', 'player', t('kitty')), drawFan(deal.kitty, pack)),
    h('ol', '', [...rounds.values()]),
    whole && h('b', { id: 'read-scores' }, t('readScores', { scores: result.scores.map((score) => signed(score)).join(' ') })));
}
