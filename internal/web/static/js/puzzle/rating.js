import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { ratingText } from '../player/names.js';

/** @param {Api.Rating} rating a player's in puzzles */
export function drawPuzzleRating(rating) {
  return h('p', { id: 'puzzle-rating', class: 'rating' }, h('b', '', ratingText(rating)), h('small', '', `± ${rating.deviation} · ${t('puzzle.count', { n: rating.games })}`));
}
