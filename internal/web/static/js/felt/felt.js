import { drawBacks, drawFan } from '../cards/card.js';
import { drawMove } from '../cards/moves.js';
import { stakeOf } from '../cards/stake.js';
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

/** @param {Api.Rules} rules @param {{wild_rank?: number | null}} game a view or a deal @returns {Api.Pack} */
export function packOf({ decks }, { wild_rank }) {
  return { decks, wild: wild_rank };
}

/** The hand that the landlord has shown, unless it is drawn as the player's own. @param {Api.View} view @param {number | undefined} own a seat */
export function shownHands({ seats }, own) {
  return seats.map(({ seat, shown }) => (shown && seat !== own ? shown : undefined));
}

/** The table that the live game and the replay share. The turn goes anticlockwise. @param {Api.Rules} rules */
export function createFelt(rules) {
  /** @type {Scene} */
  let scene;
  const openPlayed = () => openDialog(t('playedCards'), drawPlayed(scene, packOf(rules, scene.view)));
  const sides = rules.seats === 3 ? ['bottom', 'right', 'left'] : ['bottom', 'right', 'top', 'left'];
  const seats = sides.map((side) => createSeat(side, openPlayed));
  const kitty = h('div', 'kitty');
  const wildRank = h('div', 'wild-rank');
  const stake = h('div', 'stake');
  const strip = h('div', 'strip', kitty, wildRank, stake);
  const element = h('div', `felt seats-${rules.seats}`, strip, seats.map((seat) => seat.element).reverse());

  /** @param {Scene} next */
  function show(next) {
    scene = next;
    const { view, moves, bottom, hands } = scene;
    const pack = packOf(rules, view);
    const dealtAgain = view.phase === 'bidding' && moves.length === view.deal_number * rules.seats;
    const round = dealtAgain ? [] : moves.filter((move) => move.round === lastOf(moves)?.round);
    element.classList.toggle('open-hands', Boolean(hands?.some((hand, seat) => hand && seat !== bottom)));
    element.dataset.phase = view.phase;
    element.dataset.seq = String(view.seq);
    seats.forEach((place, offset) => {
      const seat = view.seats[(bottom + offset) % rules.seats];
      place.show(view, seat, pack, lastOf(round.filter((move) => move.seat === seat.seat)), hands?.[seat.seat]);
    });
    redraw(kitty, [view.kitty, pack], () => [h('span', 'label', t('kitty')), view.kitty ? drawFan(view.kitty, pack) : drawBacks(rules.kitty_size)]);
    wildRank.hidden = !view.options.wild;
    redraw(wildRank, pack, () => !wildRank.hidden && [h('span', 'label', t('wild')), view.wild_rank === null ? drawBacks(1) : drawFan([4 * rules.decks * view.wild_rank], pack)]);
    redraw(stake, [view.bid, view.doublings], () => drawStake(view));
  }
  return { element, strip, show, openPlayed };
}

/** @param {Api.View} view */
function drawStake(view) {
  const { bid, doublings, options } = view;
  const sum = doublings < Number(options.max_doublings ?? Infinity) ? `= ${bid} × ${2 ** doublings}` : t('atCeiling');
  return [h('span', 'label', t('stake')), h('b', '', bid ? stakeOf(view) : '–'), doublings > 0 && h('span', 'label sum', sum)];
}

/** @param {Scene} scene @param {Api.Pack} pack */
function drawPlayed({ view, moves }, pack) {
  return view.seats.map((seat) => {
    const plays = moves.filter((move) => move.seat === seat.seat && move.play).map((move) => drawMove(move, pack));
    return h('section', 'played', h('h3', 'player', drawAvatar(seat, view.landlord), drawSeatName(seat), drawBotTag(seat)),
      h('div', 'row', plays.length ? plays : h('span', 'muted', t('nothingPlayed'))));
  });
}
