import { h, svg, withVariables } from '../lib/dom.js';
import { percent, t } from '../lib/i18n.js';
import { drawGrade, isFault } from './grades.js';

/** The landlord's chance at each step, null before there is a landlord. @param {Api.GameRecord} record @param {Api.Review} review */
function chancesOf({ deal }, { moves, opening_win }) {
  return [deal.landlord === null ? null : opening_win, ...moves.map((move) => move.landlord_win)];
}

/** The win graph. A click or a drag goes to that step. @param {Api.GameRecord} record @param {Api.Review} review @param {(step: number) => void} go */
export function createGraph(record, review, go) {
  const chances = chancesOf(record, review);
  const last = Math.max(review.moves.length, 1);
  /** @param {HTMLElement} mark @param {number} step */
  const at = (mark, step) => withVariables(mark, { x: step / last, y: chances[step] ?? 0.5 });
  const points = chances.map((chance, step) => `${step},${1 - (chance ?? 0.5)}`).join(' ');
  const proven = review.moves.filter((move) => move.exact).map(({ seq }) => svg('rect', { class: 'proven', x: seq, y: 0, width: 1, height: 1 }));
  const cursor = h('span', 'cursor');
  const reading = h('b');
  const marks = review.moves.filter(isFault).map(({ seq, grade }) => at(h('button', {
    type: 'button', class: 'mark', 'aria-label': `${t('stepNumber', { n: seq + 1 })}: ${t(`grade.${grade}`)}`, onclick: () => go(seq),
  }, drawGrade(grade)), seq));

  const plot = h('div', 'plot',
    svg('svg', { viewBox: `0 0 ${last} 1`, preserveAspectRatio: 'none', role: 'img', 'aria-label': t('graphLabel') },
      svg('polygon', { class: 'area', points: `0,1 ${points} ${last},1` }), proven,
      svg('line', { class: 'even', x1: 0, x2: last, y1: 0.5, y2: 0.5 }), svg('polyline', { class: 'line', points })),
    review.turning_point !== null && at(h('span', 'turning'), review.turning_point + 1), cursor, marks);
  /** @param {PointerEvent} event */
  const scrub = ({ clientX, buttons, target }) => {
    const { left, width } = plot.getBoundingClientRect();
    if (buttons === 1 && !(/** @type {Element} */ (target).closest('.mark'))) go(Math.round(((clientX - left) / width) * last));
  };
  plot.addEventListener('pointerdown', scrub);
  plot.addEventListener('pointermove', scrub);

  const element = h('figure', { id: 'graph' }, h('figcaption', '', h('span', '', t('landlordChance'), ' ', reading),
    review.turning_point !== null && h('small', 'key-turning', t('turningPoint')), proven.length > 0 && h('small', 'key-proven', t('proven'))), plot);
  return {
    element,
    /** @param {number} step */
    show(step) {
      const chance = chances[step];
      at(cursor, step);
      reading.textContent = chance === null ? '–' : percent(chance);
    },
  };
}
