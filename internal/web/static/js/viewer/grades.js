import { drawMove, playName, playerName } from '../cards/moves.js';
import { drawAvatar } from '../felt/seat.js';
import { h, withVariables } from '../lib/dom.js';
import { capitalized, percent, sentenceText, signed, t } from '../lib/i18n.js';
/** @import { Meaning, ReadMove } from '../cards/moves.js' */

const FAULTS = /** @type {const} */ (['inaccuracy', 'mistake', 'blunder']);
/** @type {Record<Api.Grade, string>} */
const SIGNS = { forced: '', best: '★', good: '✓', inaccuracy: '?!', mistake: '?', blunder: '??' };
/** What going for it and holding back are called, at each kind of turn. @type {[Meaning, Meaning][]} */
const ALTERNATIVES = [['play', 'pass'], ['double', 'noDouble'], ['grab', 'noGrab'], ['bid', 'noBid'], ['call', 'noBid']];

/** @param {Api.ReviewedMove} verdict */
export function isFault({ grade }) {
  return FAULTS.some((fault) => fault === grade);
}

/** @param {Api.Review} review @param {number} seat */
export function faultsOf({ moves }, seat) {
  return moves.filter((move) => move.seat === seat && isFault(move));
}

/** @param {Api.Grade} grade */
export function drawGrade(grade) {
  return SIGNS[grade] && h('span', { class: `grade ${grade}`, role: 'img', 'aria-label': t(`grade.${grade}`), title: t(`grade.${grade}`) }, SIGNS[grade]);
}

/** Reads a move that could have been made in place of another. @param {Api.Move} other @param {ReadMove} made @param {Api.Options} options */
export function inPlaceOf(other, made, options) {
  if (other.action === 'show') return { ...other, meaning: /** @type {Meaning} */ ('show') };
  const unused = options.bidding === 'grab' ? 'bid' : 'call';
  const meanings = ALTERNATIVES.find((pair) => pair.includes(made.meaning) && pair[0] !== unused);
  return { ...other, meaning: meanings?.[Number(other.action === 'pass')] };
}

/** @param {string} label @param {Api.Move} move @param {Api.Pack} pack */
export function drawLabelled(label, move, pack, className = 'instead') {
  return h('div', className, h('bdi', 'muted name', label), drawMove(move, pack));
}

/** What a move gave up against the best one, with the sampling errors. @param {Api.ReviewedMove} verdict */
export function drawCost({ loss, loss_margin, score_loss, score_loss_margin }) {
  const [chance, score] = [Math.round(100 * (loss ?? 0)), (score_loss ?? 0).toFixed(1)];
  return h('small', { class: 'cost', title: t('marginHelp') },
    chance > 0 && h('span', '', t('lostChance', { chance, margin: Math.round(100 * (loss_margin ?? 0)) })),
    Number(score) > 0 && h('span', '', t('lostScore', { score, margin: (score_loss_margin ?? 0).toFixed(1) })));
}

/** One move, and what the review says of it. @param {Api.GameRecord} record @param {ReadMove} move @param {Api.ReviewedMove | undefined} verdict @param {Api.Pack} pack */
export function drawVerdict({ seats, options }, move, verdict, pack, label = playerName(seats[move.seat])) {
  const made = drawLabelled(label, move, pack, 'was-made');
  if (!verdict) return [h('h2', '', t('stepNumber', { n: move.seq + 1 }), move.play && h('small', '', capitalized(playName(move.play)))), made];
  const { grade, best, reason, missed_win } = verdict;
  /** @param {string} name @param {Api.Move} other */
  const instead = (name, other) => drawLabelled(name, inPlaceOf(other, move, options), pack);
  const better = isFault(verdict) && best;
  const bestWon = better && missed_win && better.play?.text === missed_win.play?.text;
  return [
    h('h2', '', drawGrade(grade), t(`grade.${grade}`), drawCost(verdict)),
    h('div', 'alternatives', made, better && instead(t(bestWon ? 'betterAndWon' : 'better'), better), missed_win && !bestWon && instead(t('missedWin'), missed_win)),
    reason && h('p', 'reason', sentenceText(reason.text, reason.params)),
  ];
}

/** Each seat's accuracy, on a button that chooses the seat. @param {Api.Review} review @param {Api.Player[]} players @param {number | null} landlord @param {(seat: number) => void} choose */
export function drawAccuracy(review, players, landlord, choose) {
  return review.seats.map(({ seat, accuracy, grades, luck }) => h('li', '', h('button', { type: 'button', title: t('followSeat'), onclick: () => choose(seat) },
    drawAvatar(players[seat], landlord),
    h('span', 'about', h('bdi', 'name', playerName(players[seat])),
      withVariables(h('span', 'bar'), { share: (accuracy ?? 0) / 100 }),
      h('small', '', FAULTS.filter((grade) => grades[grade]).map((grade) => h('span', '', drawGrade(grade), ` ${grades[grade]}`)),
        luck !== null && h('span', { title: t('luckHelp') }, t('luck', { luck: signed(100 * luck) })))),
    h('b', '', accuracy === null ? '–' : percent(accuracy / 100)))));
}
