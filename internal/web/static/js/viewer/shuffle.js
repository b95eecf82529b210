import { rankOf } from '../cards/card.js';
import { sha256 } from './sha256.js';

const [RANKS, WILD_RANKS] = [15, 13];

/** @typedef {(n: number) => number} Draw gives the next number below n */

/** @param {string} seed */
export function commitmentOf(seed) {
  return sha256(seed).map((word) => word.toString(16).padStart(8, '0')).join('');
}

/** @param {string} prefix @returns {Generator<number, never>} */
function* wordStream(prefix) {
  for (let block = 0; ; block++) yield* sha256(`${prefix}:${block}`);
}

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

/** The numbers below count, each taken from those that are left. @param {number} count @param {Draw} draw */
function drawAll(count, draw) {
  const left = upTo(count);
  return upTo(count).map(() => left.splice(draw(left.length), 1)[0]);
}

/** @param {Api.Rules} rules @param {Draw} draw */
function dealShuffled({ decks, seats, kitty_size }, draw) {
  const taken = drawAll(54 * decks, draw);
  const kitty = taken.splice(-kitty_size);
  return { hands: upTo(seats).map((seat) => taken.filter((_card, place) => place % seats === seat)), kitty };
}

/** Lays the ranks out whole, swaps some cards, cuts, and deals each hand in one piece. @param {Api.Rules} rules @param {Draw} draw */
function dealClumped({ decks, seats, hand_size }, draw) {
  const pile = drawAll(RANKS, draw).flatMap((rank) => upTo(54 * decks).filter((card) => rankOf(card, decks) === rank));
  for (let place = 0; place < pile.length; place += 4 / decks) {
    const other = draw(pile.length);
    [pile[place], pile[other]] = [pile[other], pile[place]];
  }
  pile.push(...pile.splice(0, draw(pile.length)));
  const first = draw(seats);
  const pieces = upTo(seats).map(() => pile.splice(0, hand_size));
  return { hands: upTo(seats).map((seat) => pieces[(seat - first + seats) % seats]), kitty: pile };
}

/**
 * Deals from a seed, by the method of docs/rules.md.
 * @param {string} seed @param {(string | null)[]} entropy in seat order @param {number} number of the deal
 * @param {Api.Rules} rules @param {Api.Options} [options]
 */
export function shuffle(seed, entropy, number, rules, options = {}) {
  const words = wordStream(`${[seed, ...entropy.filter(Boolean)].join('|')}:${number}`);
  /** @type {Draw} */
  function draw(n) {
    for (;;) {
      const word = words.next().value;
      if (word < 2 ** 32 - (2 ** 32 % n)) return word % n;
    }
  }
  const { hands, kitty } = (options.shuffle === 'clumped' ? dealClumped : dealShuffled)(rules, draw);
  for (const cards of [...hands, kitty]) cards.sort((a, b) => a - b);
  return { hands, kitty, first_bidder: draw(rules.seats), wild_rank: options.wild ? draw(WILD_RANKS) : undefined };
}
