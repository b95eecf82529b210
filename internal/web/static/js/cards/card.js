import { art, h, withVariables } from '../lib/dom.js';
import { t } from '../lib/i18n.js';

export const SMALL_JOKER = 13;
export const BIG_JOKER = 14;
/** The ranks as in the API's card text. */
export const RANK_LETTERS = '3456789TJQKA2BR';
const RANKS = ['3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A', '2'];
const SUITS = /** @type {const} */ (['hearts', 'diamonds', 'spades', 'clubs']);
/** @type {Record<string, string>} */
const COURT = { J: 'jack', Q: 'queen', K: 'king' };

/** @param {number} card @param {number} decks */
export function rankOf(card, decks) {
  return card < 52 * decks ? Math.floor(card / (4 * decks)) : SMALL_JOKER + Math.floor((card - 52 * decks) / decks);
}

/** @param {number} rank */
export function rankName(rank) {
  return RANKS[rank] ?? t(rank === SMALL_JOKER ? 'smallJoker' : 'bigJoker');
}

/** The rank in at most two characters. @param {number} rank */
export function rankSign(rank) {
  return RANKS[rank] ?? t(rank === SMALL_JOKER ? 'smallJokerSign' : 'bigJokerSign');
}

/** @param {number[]} cards @param {number} decks */
export function ranksText(cards, decks) {
  return cards.map((card) => rankName(rankOf(card, decks))).join(' ');
}

/** @param {number} card @param {Api.Pack} pack */
export function isWild(card, { decks, wild }) {
  return rankOf(card, decks) === wild;
}

/** The mark of a wild card, which takes the place of its suit. */
export function drawWildMark() {
  return h('i', { class: 'wild-mark', 'aria-hidden': 'true' }, t('wildSign'));
}

/** @param {number} rank the wild rank @param {number} as the one that the card stands for */
function wildName(rank, as) {
  return t(as === rank ? 'wildCard' : 'wildCardAs', { rank: rankName(rank), as: rankName(as) });
}

/** @param {number} card @param {Api.Pack} pack @param {number} [as] the rank that a wild card stands for */
export function drawCard(card, pack, as = rankOf(card, pack.decks)) {
  const { decks } = pack;
  const rank = rankOf(card, decks);
  const attributes = (/** @type {string} */ classes, /** @type {string} */ label) => ({ class: `card ${classes}`, 'data-card': card, 'aria-label': label });
  if (rank >= SMALL_JOKER) {
    const letters = [...t(rank === BIG_JOKER ? 'bigJokerFace' : 'smallJokerFace')].map((letter) => h('span', '', letter));
    return h('span', attributes(rank === BIG_JOKER ? 'joker red' : 'joker', rankName(rank)), h('b', '', letters), art('jester', 'face court'));
  }
  const suitIndex = Math.floor((card % (4 * decks)) / decks);
  const [suit, sign] = [SUITS[suitIndex], RANKS[as]];
  const index = h('b', sign === '10' ? 'ten' : '', sign);
  if (isWild(card, pack)) return h('span', attributes('wild', wildName(rank, as)), index, drawWildMark(), art('burst', 'face'));
  return h('span', attributes(suitIndex < 2 ? 'red' : '', t(suit, { rank: sign })),
    index, art(suit, 'pip'), COURT[sign] ? art(COURT[sign], 'face court') : art(suit, 'face'));
}

/** A card, and the rank that it counts as. @typedef {{card: number, as: number}} Face */

/** What to read out for some cards. @param {Face[]} faces @param {Api.Pack} pack */
export function facesLabel(faces, pack) {
  return faces.map(({ card, as }) => (isWild(card, pack) ? `(${wildName(rankOf(card, pack.decks), as)})` : rankName(as))).join(' ');
}

/** Cards that are only looked at. They wrap where there is no room. @param {Face[]} faces @param {Api.Pack} pack */
export function drawFaces(faces, pack, className = '') {
  const drawn = faces.map(({ card, as }, place) => withVariables(drawCard(card, pack, as), { place }));
  return h('span', { class: `fan ${className}`, role: 'img', 'aria-label': facesLabel(faces, pack) }, drawn);
}

/** A sorted hand's other cards, and then its wild ones. @param {number[]} cards @param {Api.Pack} pack */
export function wildsApart(cards, pack) {
  return [cards.filter((card) => !isWild(card, pack)), cards.filter((card) => isWild(card, pack))];
}

/** Cards that are no play, such as a hand. @param {number[]} cards @param {Api.Pack} pack */
export function drawFan(cards, pack, className = '') {
  return drawFaces(wildsApart(cards, pack).flat().map((card) => ({ card, as: rankOf(card, pack.decks) })), pack, className);
}

/** @param {number} count */
export function drawBacks(count) {
  return h('span', { class: 'fan', role: 'img', 'aria-label': t('faceDown', { n: count }) }, Array.from({ length: count }, () => h('span', 'card back')));
}

/** A play's cards in the order of its reading. @param {number[]} cards @param {Api.Play} play @param {Api.Pack} pack @returns {Face[]} */
export function readAs(cards, { text }, pack) {
  const [naturals, wilds] = wildsApart([...cards].sort((a, b) => a - b), pack);
  return [...text].map((letter) => {
    const as = RANK_LETTERS.indexOf(letter);
    return { card: /** @type {number} */ ((rankOf(naturals[0], pack.decks) === as ? naturals : wilds).shift()), as };
  });
}

/** A play's cards with the body before the kickers, as people lay them down. @param {number[]} cards @param {Api.Play} play @param {Api.Pack} pack */
export function laidOut(cards, play, pack) {
  const isKicker = (/** @type {Face} */ { as }) => Number(play.kind !== 'rocket' && (as < play.rank || as >= play.rank + play.chain));
  return readAs(cards, play, pack).sort((a, b) => isKicker(a) - isKicker(b));
}
