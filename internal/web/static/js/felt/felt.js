import { drawBacks, drawFan } from '../cards/card.js';
import { drawMove } from '../cards/moves.js';
import { h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { lastOf } from '../lib/lists.js';
import { openDialog } from '../lib/widgets.js';
import { drawBotTag, drawSeatName } from './name.js';
import { createSeat, drawAvatar } from './seat.js';
/** @import { ReadMove } from '../cards/moves.js' */

/**
 * @typedef {object} Scene
 * @property {Api.View} view
 * @property {ReadMove[]} moves those made so far
 * @property {number} bottom the seat nearest the viewer
 * @property {(number[] | undefined)[]} [hands] the hands that lie open
 */

/** The table that the live game and the replay share. The turn goes anticlockwise. @param {Api.Rules} rules */
export function createFelt(rules) {
  /** @type {Scene} */
  let scene;
  const openPlayed = () => openDialog(t('playedCards'), drawPlayed(scene, rules.decks));
  const sides = rules.seats === 3 ? ['bottom', 'right', 'left'] : ['bottom', 'right', 'top', 'left'];
  const seats = sides.map((side) => createSeat(side, openPlayed));
  const kitty = h('div', 'kitty');
  const stake = h('div', 'stake');
  const strip = h('div', 'strip', kitty, stake);
  const element = h('div', `felt seats-${rules.seats}`, strip, seats.map((seat) => seat.element).reverse());

  /** @param {Scene} next */
  function show(next) {
    scene = next;
    const { view, moves, bottom, hands } = scene;
    const dealtAgain = view.phase === 'bidding' && moves.length === view.deal_number * rules.seats;
    const round = dealtAgain ? [] : moves.filter((move) => move.round === lastOf(moves)?.round);
    element.dataset.phase = view.phase;
    element.dataset.seq = String(view.seq);
    seats.forEach((place, offset) => {
      const seat = view.seats[(bottom + offset) % rules.seats];
      place.show(view, seat, rules.decks, lastOf(round.filter((move) => move.seat === seat.seat)), hands?.[seat.seat]);
    });
    redraw(kitty, view.kitty, () => [h('span', 'label', t('kitty')), view.kitty ? drawFan(view.kitty, rules.decks) : drawBacks(rules.kitty_size)]);
    redraw(stake, [view.bid, view.doublings], () => [
      h('span', 'label', t('stake')),
      h('b', '', view.bid ? view.bid * 2 ** view.doublings : '–'),
      view.doublings > 0 && h('span', 'label sum', `= ${view.bid} × ${2 ** view.doublings}`),
    ]);
  }
  return { element, strip, show, openPlayed };
}

/** @param {Scene} scene @param {number} decks */
function drawPlayed({ view, moves }, decks) {
  return view.seats.map((seat) => {
    const plays = moves.filter((move) => move.seat === seat.seat && move.play).map((move) => drawMove(move, decks));
    return h('section', 'played', h('h3', 'player', drawAvatar(seat, view.landlord), drawSeatName(seat), drawBotTag(seat)),
      h('div', 'row', plays.length ? plays : h('span', 'muted', t('nothingPlayed'))));
  });
}
