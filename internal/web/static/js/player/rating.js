import { h, svg } from '../lib/dom.js';
import { dateText, dayText, signed, t } from '../lib/i18n.js';
import { button, panel } from '../lib/widgets.js';
import { ratingText } from './names.js';

const SHOWN_CHANGES = 5;
const GRID = 50;

/** The rating after each game, oldest on the left. @param {Api.RatingChange[]} history newest first */
function drawGraph(history) {
  const oldest = history[history.length - 1];
  const values = [oldest.rating - oldest.change, ...history.map(({ rating }) => rating).reverse()];
  const low = Math.ceil(Math.min(...values) / GRID - 1) * GRID;
  const high = Math.floor(Math.max(...values) / GRID + 1) * GRID;
  const points = values.map((value, game) => `${game},${high - value}`).join(' ');
  const label = t('ratingGraph', { from: Math.round(values[0]), to: Math.round(history[0].rating), n: history.length });
  return h('figure', 'rating-graph',
    h('div', 'scale', h('small', '', high), h('small', '', low)),
    svg('svg', { viewBox: `0 0 ${history.length} ${high - low}`, preserveAspectRatio: 'none', role: 'img', 'aria-label': label },
      svg('polygon', { points: `0,${high - low} ${points} ${history.length},${high - low}` }), svg('polyline', { points })),
    h('figcaption', '', h('small', '', dayText(oldest.finished_at)), h('small', '', dayText(history[0].finished_at))));
}

/** @param {Api.RatingChange} change */
function drawChange({ game_id, finished_at, rating, change }) {
  const facts = [h('span', 'about', h('small', '', dateText(finished_at))), h('b', change < 0 ? 'loss' : 'gain', signed(change)), h('span', '', Math.round(rating))];
  return h('li', '', game_id ? h('a', { class: 'game', href: `#/replays/${game_id}` }, facts) : h('span', 'game', facts));
}

/** One pool of a profile. @param {string} pool @param {string} title @param {Api.Rating} rating @param {Api.RatingChange[]} history newest first @param {boolean} own */
export function drawRating(pool, title, rating, history, own) {
  const changes = h('ul', 'games', history.slice(0, SHOWN_CHANGES).map(drawChange));
  const more = button(t('more'), () => {
    changes.append(...history.slice(changes.children.length, changes.children.length + 4 * SHOWN_CHANGES).map(drawChange));
    more.hidden = changes.children.length === history.length;
  }, { hidden: history.length <= SHOWN_CHANGES });
  return panel(title,
    h('p', 'rating', h('b', '', ratingText(rating)), h('small', '', `± ${Math.round(rating.deviation)} · ${t('ratedGames', { n: rating.games })}`)),
    history.length ? [drawGraph(history), changes, more] : own && h('a', { class: 'button', href: `#/online/${pool}` }, t('playOnline')));
}
