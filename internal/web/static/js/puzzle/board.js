import { drawFan } from '../cards/card.js';
import { drawMove } from '../cards/moves.js';
import { drawAvatar } from '../felt/seat.js';
import { h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { lastOf } from '../lib/lists.js';

/** @param {Api.Puzzle} puzzle @param {number} seat */
export function roleOf({ landlord }, seat) {
  if (seat === 0) return t('puzzle.you');
  return t(seat === landlord ? 'landlord' : landlord === 0 ? 'farmer' : 'puzzle.partner');
}

/** @param {Api.Puzzle} puzzle @param {Api.Move[]} line @param {number} seat */
export function cardsLeft({ hands }, line, seat) {
  return hands[seat].filter((card) => !line.some((move) => move.cards.includes(card)));
}

/** The play that the seat to move must beat, unless it leads. @param {Api.Puzzle} puzzle @param {Api.Move[]} line */
export function playToBeat({ hands }, line) {
  return lastOf(line.slice(1 - hands.length).filter((move) => move.play));
}

/**
 * The open hands in turn order, each with its last move. The player's own place has only the move.
 * @param {Api.Puzzle} puzzle @param {Api.Pack} pack
 */
export function createBoard(puzzle, pack) {
  const places = puzzle.hands.map((_, seat) => {
    const [held, made] = [h('div', 'cards'), h('div', 'last')];
    const name = h('span', 'role', drawAvatar({ seat, name: null, bot: null }, puzzle.landlord), roleOf(puzzle, seat));
    return { held, made, element: h('div', { class: 'place', 'data-seat': seat }, name, held, made) };
  });

  /** @param {Api.Move[]} line every seat's moves so far */
  function show(line) {
    const over = places.some((_, seat) => !cardsLeft(puzzle, line, seat).length);
    const toBeat = playToBeat(puzzle, line);
    places.forEach(({ held, made, element }, seat) => {
      const left = cardsLeft(puzzle, line, seat);
      const move = line.slice(-places.length).find((recent) => recent.seat === seat);
      element.classList.toggle('to-move', !over && line.length % places.length === seat);
      made.classList.toggle('beaten', move !== toBeat);
      redraw(held, left, () => (left.length ? seat > 0 && drawFan(left, pack) : h('b', '', t('isOut'))));
      redraw(made, move, () => move && drawMove(move, pack));
    });
  }
  const [own, ...others] = places.map(({ element }) => element);
  return { own, others, show };
}
