import { h } from '../lib/dom.js';
import { t, term } from '../lib/i18n.js';
import { drawFaces, laidOut, rankName, rankOf } from './card.js';

/**
 * A move with its meaning, which depends on the moves before it: a pass in the bidding is not a pass in the play.
 * A round is one deal's bidding, the doubling, or one trick.
 * @typedef {'bid' | 'call' | 'grab' | 'noBid' | 'noGrab' | 'double' | 'noDouble' | 'show' | 'play' | 'pass'} Meaning
 * @typedef {Api.Move & {meaning: Meaning, round: number}} ReadMove
 */

/**
 * @param {Api.Move[]} moves from the game's start
 * @param {{options: Api.Options, seats: unknown[], landlord: number | null}} game
 * @returns {ReadMove[]}
 */
export function readMoves(moves, { options, seats, landlord }) {
  const grabbing = options.bidding === 'grab';
  const redeals = options.all_pass !== 'first_bidder';
  const allPassed = seats.every((_seat, seq) => moves[seq]?.action === 'pass');
  let bidding = landlord === null || allPassed || moves.some((move) => move.action === 'bid');
  let [playing, round, turns, bids, passes] = [false, 0, 0, 0, 0];

  /** @param {Api.Move} move @returns {ReadMove} */
  function readBid(move) {
    const raised = move.action === 'bid';
    /** @type {[Meaning, Meaning]} */
    const [yes, no] = grabbing && bids ? ['grab', 'noGrab'] : [grabbing ? 'call' : 'bid', 'noBid'];
    const read = { ...move, meaning: raised ? yes : no, round };
    bids += Number(raised);
    const callerMayAnswer = grabbing && bids > 1;
    if (++turns >= seats.length + Number(callerMayAnswer) || move.bid === 3) [bidding, turns, round] = [!bids && redeals, 0, round + 1];
    return read;
  }

  return moves.map((move) => {
    if (bidding) return readBid(move);
    if (move.action === 'play') {
      if (!playing || passes === seats.length - 1) round++;
      [playing, passes] = [true, 0];
      return { ...move, meaning: 'play', round };
    }
    if (!playing) return { ...move, meaning: move.action === 'pass' ? 'noDouble' : move.action, round };
    passes++;
    return { ...move, meaning: 'pass', round };
  });
}

/** Such as "pair chain, 5 to 7". @param {Api.Play} play */
export function playName({ kind, rank, chain, size, grade }) {
  const values = { kind: t(`kind.${kind}`), low: rankName(rank), size };
  if (kind === 'rocket') return values.kind;
  if (grade) return t('playName', { ...values, kind: t(`bomb.${grade}`) });
  if (kind === 'bomb') return t('bombName', values);
  return chain > 1 ? t('chainName', { ...values, high: rankName(rank + chain - 1) }) : t('playName', values);
}

/** @param {Api.Move & {meaning?: Meaning}} move */
export function moveName({ play, meaning = 'pass', bid = 0 }) {
  return play ? playName(play) : t(`move.${meaning}`, { bid });
}

/** The move in a list: its ranks, where 10→3 is a wild card that stands for a 3, or its word. @param {Api.Move & {meaning?: Meaning}} move @param {Api.Pack} pack */
export function moveText(move, pack) {
  if (!move.play) return moveName(move);
  const ranks = laidOut(move.cards, move.play, pack).map(({ card, as }) => {
    const own = rankOf(card, pack.decks);
    return own === as ? rankName(as) : `${rankName(own)}→${rankName(as)}`;
  }).join(' ');
  return move.play.grade ? `${ranks} · ${t(`bomb.${move.play.grade}`)}` : ranks;
}

/** @param {number[]} cards @param {Api.Play} play @param {Api.Pack} pack */
export function drawPlay(cards, play, pack) {
  return drawFaces(laidOut(cards, play, pack), pack);
}

/** The move's cards, or its word. @param {Api.Move & {meaning?: Meaning}} move @param {Api.Pack} pack */
export function drawMove(move, pack) {
  if (move.play) return drawPlay(move.cards, move.play, pack);
  return h('span', move.action === 'pass' ? 'said' : 'said raised', moveName(move));
}

/** @param {Api.Player} player */
export function playerName({ seat, name, bot, open }) {
  if (open) return t('openSeat');
  return name || (bot ? t('botName', { level: term(`bot.${bot}`, bot), n: seat + 1 }) : t('seatName', { n: seat + 1 }));
}
