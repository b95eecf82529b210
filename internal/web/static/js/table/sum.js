import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
/** @import { ReadMove } from '../cards/moves.js' */

/** @param {Api.View} view */
const stakeOf = ({ bid, doublings }) => (bid ?? 0) * 2 ** doublings;

/**
 * What a seat's score is made of: a farmer's stake and doubles, or for the landlord what each farmer plays for.
 * @param {Api.View} view @param {Api.Seat} seat
 */
function termsOf(view, seat) {
  const farmers = view.seats.filter((other) => other.seat !== view.landlord);
  const redoubled = view.seats.some((other) => other.seat === view.landlord && other.doubled);
  const doubles = (/** @type {Api.Seat} */ farmer) => (farmer.doubled ? 1 + Number(redoubled) : 0);
  if (seat.seat === view.landlord) return farmers.map((farmer) => stakeOf(view) * 2 ** doubles(farmer)).join(' + ');
  return `${stakeOf(view)}${' × 2'.repeat(doubles(seat))}`;
}

/** The way from the stake to a seat's score, in a game where doubles make the farmers' scores differ. @param {Api.View} view @param {Api.Seat} seat */
export function drawTerms(view, seat) {
  const doubled = seat.seat === view.landlord ? view.seats.some((other) => other.doubled) : seat.doubled;
  return Boolean(view.result?.winner) && doubled && h('small', 'terms', termsOf(view, seat));
}

/** How the stake came about, factor by factor, and with doubles the viewer's own score. @param {Api.View} view @param {Api.Result} result @param {ReadMove[]} moves */
export function drawSum(view, result, moves) {
  const { bid, doublings, options, seats, you } = view;
  if (bid === null) return [];
  const grabs = moves.filter((move) => move.meaning === 'grab').length;
  const spring = Number(result.spring && options.spring);
  const bombs = doublings - grabs - spring;
  const smallest = Number(options.smallest_doubling_bomb);
  const landlord = seats[view.landlord ?? 0];
  const own = you ? seats[you.seat] : landlord;
  /** @param {string} label @param {string | number} value */
  const factor = (label, value) => h('li', '', h('b', '', value), h('span', '', label));
  const total = factor(t(you ? 'sum.you' : 'sum.landlord'), `= ${Math.abs(result.scores[own.seat])}`);

  function ending() {
    if (!seats.some((seat) => seat.doubled)) return [factor(t('sum.each'), `= ${stakeOf(view)}`)];
    if (own === landlord) return [factor(t('sum.stakes'), `×${Math.abs(result.scores[own.seat]) / stakeOf(view)}`), total];
    return [own.doubled && factor(t('sum.double'), '×2'), own.doubled && landlord.doubled && factor(t('sum.redouble'), '×2'), total];
  }
  return [
    h('ol', 'sum',
      factor(t('sum.bid'), bid),
      grabs > 0 && factor(t('sum.grabs', { n: grabs }), `×${2 ** grabs}`),
      bombs > 0 && factor(t('sum.bombs', { n: bombs }), `×${2 ** bombs}`),
      spring > 0 && factor(t(result.winner === 'landlord' ? 'sum.spring' : 'sum.antiSpring'), '×2'),
      ending()),
    moves.some(({ play }) => play?.kind === 'bomb' && play.size < smallest) && h('p', 'muted', t('sum.smallBombs', { n: smallest })),
  ];
}
