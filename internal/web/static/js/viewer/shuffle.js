import { sha256 } from './sha256.js';

/** @param {string} seed */
export function commitmentOf(seed) {
  return sha256(seed).map((word) => word.toString(16).padStart(8, '0')).join('');
}

/** @param {string} prefix @returns {Generator<number, never>} */
function* wordStream(prefix) {
  for (let block = 0; ; block++) yield* sha256(`${prefix}:${block}`);
}

/**
 * Deals from a seed, by the method of docs/rules.md.
 * @param {string} seed @param {(string | null)[]} entropy in seat order @param {number} number of the deal
 * @param {{decks: number, seats: number, kitty_size: number}} rules
 */
export function shuffle(seed, entropy, number, { decks, seats, kitty_size }) {
  const words = wordStream(`${[seed, ...entropy.filter(Boolean)].join('|')}:${number}`);
  /** @param {number} n */
  function draw(n) {
    for (;;) {
      const word = words.next().value;
      if (word < 2 ** 32 - (2 ** 32 % n)) return word % n;
    }
  }
  const pile = Array.from({ length: 54 * decks }, (_, card) => card);
  const taken = Array.from({ length: pile.length }, () => pile.splice(draw(pile.length), 1)[0]);
  const kitty = taken.splice(-kitty_size).sort((a, b) => a - b);
  const hands = Array.from({ length: seats }, (_, seat) => taken.filter((_card, place) => place % seats === seat).sort((a, b) => a - b));
  return { hands, kitty, first_bidder: draw(seats) };
}
