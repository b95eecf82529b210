import { moveText, playerName, readMoves } from '../cards/moves.js';
import { doublingsOf } from '../cards/stake.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { lastOf } from '../lib/lists.js';
import { iconButton } from '../lib/widgets.js';
/** @import { ReadMove } from '../cards/moves.js' */

/**
 * A step with more moves made on it, all within its phase.
 * @param {Api.Step} step @param {ReadMove[]} made @param {number | undefined} next the seat that moves after them, if the line goes on
 * @returns {Api.Step}
 */
function playedOn(step, made, next) {
  const by = (/** @type {number} */ seat) => made.filter((move) => move.seat === seat);
  const hands = step.hands.map((hand, seat) => hand.filter((card) => !by(seat).some((move) => move.cards.includes(card))));
  const has = (/** @type {number} */ seat, /** @type {Api.Move['action']} */ action) => by(seat).some((move) => move.action === action);
  return {
    ...step, hands, seq: step.seq + made.length, turn: next ?? null,
    phase: hands.every((hand) => hand.length) ? step.phase : 'finished',
    to_beat: lastOf(made.filter((move) => move.play)) ?? step.to_beat,
    bid: lastOf(made.filter((move) => move.bid))?.bid ?? step.bid,
    doublings: made.reduce((sum, move) => sum + doublingsOf(move, step.options), step.doublings),
    seats: step.seats.map((seat) => ({
      ...seat, cards_left: hands[seat.seat].length, bombs_left: null, doubled: seat.doubled || has(seat.seat, 'double'),
      shown: seat.shown || has(seat.seat, 'show') ? hands[seat.seat] : null,
    })),
  };
}

/**
 * How the game goes on from a fault's better move, to step through. It starts before that move.
 * @param {Api.GameRecord} record @param {Api.Move[]} line @param {Api.Pack} pack @param {() => void} onStep
 */
export function createLine(record, line, pack, onStep) {
  const [{ seq, seat }] = line;
  const moves = readMoves([...record.moves.slice(0, seq), ...line], { ...record, landlord: record.deal.landlord });
  const own = moves.slice(seq);
  let at = 0;
  const chips = own.map((move, place) => h('button', {
    type: 'button', tabindex: -1, class: move.seat === seat && 'own', title: playerName(record.seats[move.seat]), onclick: () => go(place + 1),
  }, moveText(move, pack)));
  const strip = h('div', 'chips', h('small', '', t('betterLine')), chips);

  /** @param {number} n how many of its moves are made */
  function go(n) {
    at = Math.max(0, Math.min(n, line.length));
    chips.forEach((chip, place) => (chip.ariaCurrent = place + 1 === at ? 'step' : null));
    // scrollIntoView would move the whole page too.
    const { offsetLeft = 0, offsetTop = 0, offsetWidth = 0, offsetHeight = 0 } = chips[at - 1] ?? {};
    strip.scrollTo(offsetLeft + (offsetWidth - strip.clientWidth) / 2, offsetTop + (offsetHeight - strip.clientHeight) / 2);
    onStep();
  }

  /** @param {number} moved forward, or back if negative */
  const stepBy = (moved) => go(at + moved);
  const element = h('div', { id: 'line', role: 'group', 'aria-label': t('betterLine') },
    iconButton('back', t('lineBack'), () => stepBy(-1), 'line-back'), strip, iconButton('forward', t('lineForward'), () => stepBy(1), 'line-forward'));
  return {
    element, moves, stepBy,
    isEntered: () => at > 0,
    /** The table where the line stands. @param {Api.Step} step the one before the fault */
    from: (step) => (at ? playedOn(step, own.slice(0, at), own[at]?.seat) : step),
  };
}
