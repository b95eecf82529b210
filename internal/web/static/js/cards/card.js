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

/** @param {number} card @param {number} decks */
export function drawCard(card, decks) {
  const rank = rankOf(card, decks);
  const attributes = (/** @type {string} */ classes, /** @type {string} */ label) => ({ class: `card ${classes}`, 'data-card': card, 'aria-label': label });
  if (rank >= SMALL_JOKER) {
    const letters = [...t(rank === BIG_JOKER ? 'bigJokerFace' : 'smallJokerFace')].map((letter) => h('span', '', letter));
    return h('span', attributes(rank === BIG_JOKER ? 'joker red' : 'joker', rankName(rank)), h('b', '', letters), art('jester', 'face court'));
  }
  const suitIndex = Math.floor((card % (4 * decks)) / decks);
  const [suit, sign] = [SUITS[suitIndex], RANKS[rank]];
  return h('span', attributes(suitIndex < 2 ? 'red' : '', t(suit, { rank: sign })),
    h('b', sign === '10' ? 'ten' : '', sign), art(suit, 'pip'), COURT[sign] ? art(COURT[sign], 'face court') : art(suit, 'face'));
}

/** Cards that are only looked at. They wrap where there is no room. @param {number[]} cards @param {number} decks */
export function drawFan(cards, decks, className = '') {
  const drawn = cards.map((card, place) => withVariables(drawCard(card, decks), { place }));
  return h('span', { class: `fan ${className}`, role: 'img', 'aria-label': ranksText(cards, decks) }, drawn);
}

/** @param {number} count */
export function drawBacks(count) {
  return h('span', { class: 'fan', role: 'img', 'aria-label': t('faceDown', { n: count }) }, Array.from({ length: count }, () => h('span', 'card back')));
}

/** A play's cards with the body before the kickers, as people lay them down. @param {Api.Move} move @param {number} decks */
export function laidOut({ cards, play }, decks) {
  const isKicker = (/** @type {number} */ card) => {
    const offset = rankOf(card, decks) - (play?.rank ?? 0);
    return Number(play?.kind !== 'rocket' && (offset < 0 || offset >= (play?.chain ?? 0)));
  };
  return [...cards].sort((a, b) => isKicker(a) - isKicker(b) || a - b);
}
