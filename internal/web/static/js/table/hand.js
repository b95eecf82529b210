import { RANK_LETTERS, drawCard, isWild, rankOf } from '../cards/card.js';
import { h, withAttributes, withVariables } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { lastOf } from '../lib/lists.js';
import { layOut } from './layout.js';

/**
 * The player's own cards, selected by click, drag or keyboard.
 * @param {number} decks @param {() => void} onChange called when the person changes the selection @param {AbortSignal} signal
 */
export function createHand(decks, onChange, signal) {
  const element = h('div', { id: 'hand', role: 'listbox', tabindex: 0, 'aria-label': t('yourHand'), 'aria-multiselectable': 'true', 'aria-orientation': 'horizontal' });
  /** @type {Map<number, HTMLElement>} */
  const drawn = new Map();
  /** @type {number[][]} */
  let groups = [];
  /** @type {Set<number>} */
  let selected = new Set();
  let cursor = -1;
  /** @type {{from: number, before: Set<number>} | null} */
  let drag = null;

  function paint() {
    for (const [card, face] of drawn) {
      face.setAttribute('aria-selected', String(selected.has(card)));
      face.classList.toggle('cursor', card === cursor);
    }
    if (drawn.has(cursor)) element.setAttribute('aria-activedescendant', `card-${cursor}`);
    else element.removeAttribute('aria-activedescendant');
  }

  function place() {
    const [anyCard] = drawn.values();
    if (!anyCard || !element.clientWidth) return;
    const places = layOut(groups, element.clientWidth, anyCard.offsetWidth, parseFloat(getComputedStyle(element).getPropertyValue('--strip')));
    withVariables(element, { rows: (lastOf(places)?.row ?? 0) + 1 });
    places.forEach(({ card, group, x, row, covered }, index) => {
      const face = /** @type {HTMLElement} */ (drawn.get(card));
      face.classList.toggle('covered', covered);
      face.classList.toggle('tinted', group % 2 === 1);
      withVariables(face, { x: `${x}px`, row, place: index }).setAttribute('aria-posinset', String(index + 1));
    });
  }

  /** @param {number[][]} next @param {number | null} [wild] the wild rank */
  function show(next, wild) {
    const pack = { decks, wild };
    groups = next;
    const cards = groups.flat();
    for (const [card, face] of drawn) {
      if (cards.includes(card) && face.classList.contains('wild') === isWild(card, pack)) continue;
      face.remove();
      drawn.delete(card);
      selected.delete(card);
    }
    for (const card of cards.filter((held) => !drawn.has(held))) {
      const face = withAttributes(drawCard(card, pack), { id: `card-${card}`, role: 'option' });
      element.insertBefore(face, drawn.get(Math.min(...[...drawn.keys()].filter((other) => other > card))) ?? null);
      drawn.set(card, face);
    }
    place();
    paint();
  }

  /** @param {Iterable<number>} cards */
  function select(cards) {
    selected = new Set([...cards].filter((card) => drawn.has(card)));
    paint();
  }

  /** @param {Set<number>} base @param {number[]} cards @param {boolean} on */
  function change(base, cards, on) {
    select(on ? [...base, ...cards] : [...base].filter((card) => !cards.includes(card)));
    onChange();
  }

  const clear = () => change(new Set(), [], true);

  /** @param {PointerEvent} event */
  function cardUnder({ clientX, clientY }) {
    const face = document.elementFromPoint(clientX, clientY)?.closest('#hand .card');
    return face instanceof HTMLElement ? Number(face.dataset.card) : null;
  }

  /** Every card from where the drag began to here takes the state that the first one took. @param {number | null} card */
  function dragTo(card) {
    if (!drag || card === null) return;
    const order = groups.flat();
    const ends = [order.indexOf(drag.from), order.indexOf(card)];
    cursor = card;
    change(drag.before, order.slice(Math.min(...ends), Math.max(...ends) + 1), !drag.before.has(drag.from));
  }

  element.addEventListener('pointerdown', (event) => {
    const card = cardUnder(event);
    if (card === null || event.button !== 0) return;
    element.classList.remove('by-keyboard');
    element.setPointerCapture(event.pointerId);
    drag = { from: card, before: selected };
    dragTo(card);
  });
  element.addEventListener('pointermove', (event) => {
    if (drag && cardUnder(event) !== cursor) dragTo(cardUnder(event));
  });
  // Or Chrome takes a quick drag for a fling, and spends the next tap on stopping it.
  element.addEventListener('touchmove', (event) => event.cancelable && event.preventDefault(), { passive: false });
  element.addEventListener('keyup', ({ key }) => key === 'Tab' && element.classList.add('by-keyboard'));
  element.addEventListener('lostpointercapture', () => (drag = null));
  // A screen reader clicks without a pointer.
  element.addEventListener('click', ({ detail, target }) => {
    const card = Number(/** @type {HTMLElement} */ (target).dataset.card);
    if (detail === 0 && drawn.has(card)) change(selected, [card], !selected.has(card));
  });
  const resizing = new ResizeObserver(() => requestAnimationFrame(place));
  resizing.observe(element);
  signal.addEventListener('abort', () => resizing.disconnect());

  /** Each press takes one more card of the rank, and the press after the last puts them all back. @param {number} rank */
  function takeRank(rank) {
    const cards = groups.flat().filter((card) => rankOf(card, decks) === rank);
    const next = cards.find((card) => !selected.has(card));
    cursor = next ?? cursor;
    change(selected, next === undefined ? cards : [next], next !== undefined);
  }

  /** @param {string} key in lower case @param {boolean} shift @returns {boolean} whether the key was the hand's */
  function press(key, shift) {
    const order = groups.flat();
    const at = order.indexOf(cursor);
    const target = new Map([['arrowleft', at - 1], ['arrowright', at + 1], ['home', 0], ['end', order.length - 1]]).get(key);
    const rank = key.length === 1 ? RANK_LETTERS.indexOf(key === '0' ? 'T' : key.toUpperCase()) : -1;
    if (target !== undefined) {
      const from = cursor;
      cursor = order[target < 0 ? order.length - 1 : target % order.length] ?? -1;
      if (shift) change(selected, [from, cursor], true);
    } else if (key === ' ') change(selected, [cursor], !selected.has(cursor));
    else if (key === 'escape') clear();
    else if (rank >= 0) takeRank(rank);
    else return false;
    element.classList.add('by-keyboard');
    element.focus({ preventScroll: true });
    paint();
    return true;
  }

  return { element, show, select, clear, press, selection: () => [...selected].sort((a, b) => a - b) };
}
