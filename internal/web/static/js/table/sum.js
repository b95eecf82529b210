import { doublingsOf, stakeOf } from '../cards/stake.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
/** @import { ReadMove } from '../cards/moves.js' */

/** A farmer's double, and the redouble on it. @param {Api.View} view @param {Api.Seat} farmer */
function doublesOf({ seats, landlord }, farmer) {
  return farmer.doubled ? 1 + Number(seats[landlord ?? 0].doubled) : 0;
}

/**
 * What a seat's score is made of: a farmer's stake and the doubles that count, or for the landlord what each farmer plays for.
 * @param {Api.View} view @param {Api.Seat} seat
 */
function termsOf(view, seat) {
  const payment = (/** @type {Api.Seat} */ farmer) => stakeOf(view, doublesOf(view, farmer));
  if (seat.seat === view.landlord) return view.seats.filter((other) => other !== seat).map(payment).join(' + ');
  const counted = Math.log2(payment(seat) / stakeOf(view));
  return `${stakeOf(view)}${' × 2'.repeat(counted)}${counted < doublesOf(view, seat) ? ` · ${t('atCeiling')}` : ''}`;
}

/** The way from the stake to a seat's score, in a game where doubles make the farmers' scores differ. @param {Api.View} view @param {Api.Seat} seat */
export function drawTerms(view, seat) {
  const doubled = seat.seat === view.landlord ? view.seats.some((other) => other.doubled) : seat.doubled;
  return Boolean(view.result?.winner) && doubled && h('small', 'terms', termsOf(view, seat));
}

/** @param {string} label @param {string | number} value */
const factor = (label, value) => h('li', '', h('b', '', value), h('span', '', label));

/** A factor for each kind of move that doubled the stake. @param {ReadMove[]} moves @param {Api.Options} options */
function drawDoublingMoves(moves, options) {
  /** @param {ReadMove} move */
  function kindOf({ meaning, play }) {
    if (!play) return meaning === 'show' ? 'show' : 'grabs';
    return options.wild ? (play.grade ?? 'rocket') : 'bombs';
  }
  return /** @type {const} */ (['grabs', 'show', 'bombs', 'soft', 'hard', 'pure', 'rocket']).map((kind) => {
    const doublings = moves.filter((move) => kindOf(move) === kind).map((move) => doublingsOf(move, options)).filter(Boolean);
    return doublings.length > 0 && factor(t(`sum.${kind}`, { n: doublings.length }), `×${2 ** doublings.reduce((sum, n) => sum + n)}`);
  });
}

/** How the stake came about, factor by factor, and with doubles the viewer's own score. @param {Api.View} view @param {Api.Result} result @param {ReadMove[]} moves */
export function drawSum(view, result, moves) {
  const { bid, doublings, options, seats, you } = view;
  if (bid === null) return [];
  const smallest = Number(options.smallest_doubling_bomb);
  const sizeMattered = options.max_doublings !== 0 && moves.some(({ play }) => play?.kind === 'bomb' && play.size < smallest);
  const landlord = seats[view.landlord ?? 0];
  const own = you ? seats[you.seat] : landlord;
  const total = factor(t(you ? 'sum.you' : 'sum.landlord'), `= ${Math.abs(result.scores[own.seat])}`);

  /** What the ceiling takes back of the factors before it. @param {number} doubles those among them */
  function ceiling(doubles) {
    const excess = (bid ?? 0) * 2 ** (doublings + doubles) / stakeOf(view, doubles);
    return excess > 1 && factor(t('sum.ceiling', { most: stakeOf(view, doubles) }), `÷${excess}`);
  }

  function ending() {
    if (!seats.some((seat) => seat.doubled)) return [ceiling(0), factor(t('sum.each'), `= ${stakeOf(view)}`)];
    if (own === landlord) return [ceiling(0), factor(t('sum.stakes'), `×${Math.abs(result.scores[own.seat]) / stakeOf(view)}`), total];
    return [own.doubled && factor(t('sum.double'), '×2'), own.doubled && landlord.doubled && factor(t('sum.redouble'), '×2'), ceiling(doublesOf(view, own)), total];
  }
  return [
    h('ol', 'sum',
      factor(t('sum.bid'), bid),
      drawDoublingMoves(moves, options),
      result.spring && Boolean(options.spring) && factor(t(result.winner === 'landlord' ? 'sum.spring' : 'sum.antiSpring'), '×2'),
      ending()),
    sizeMattered && h('p', 'muted', t('sum.smallBombs', { n: smallest })),
  ];
}
