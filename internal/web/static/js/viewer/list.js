import { moveText, playerName } from '../cards/moves.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { drawGrade } from './grades.js';
/** @import { ReadMove } from '../cards/moves.js' */

/** Every move, a line between tricks. @param {ReadMove[]} moves @param {Api.Player[]} players @param {Api.Pack} pack @param {(step: number) => void} go */
export function createMoveList(moves, players, pack, go) {
  const grades = moves.map(() => h('span'));
  const rows = moves.map((move, seq) => h('button', { type: 'button', tabindex: -1, onclick: () => go(seq) },
    h('span', 'muted', seq + 1), h('bdi', 'name', playerName(players[move.seat])),
    h('span', move.action === 'pass' ? 'muted' : 'made', moveText(move, pack)), grades[seq]));
  const element = h('ol', { id: 'moves', class: 'panel', tabindex: 0, 'aria-label': t('moves') },
    rows.map((row, seq) => h('li', seq && moves[seq].round !== moves[seq - 1].round ? 'opens' : '', row)));
  return {
    element,
    /** @param {Api.Review} review */
    grade(review) {
      for (const { seq, grade } of review.moves) fill(grades[seq], drawGrade(grade));
    },
    /** @param {number} step */
    show(step) {
      rows.forEach((row, seq) => (row.ariaCurrent = seq === step ? 'step' : null));
      // scrollIntoView would move the whole page too.
      const row = rows[Math.min(step, rows.length - 1)];
      const top = row ? row.offsetTop - element.scrollTop : 0;
      if (top < 0 || top + row?.offsetHeight > element.clientHeight) element.scrollTop = row.offsetTop - element.clientHeight / 2;
    },
  };
}
