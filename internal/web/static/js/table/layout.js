import { lastOf } from '../lib/lists.js';

// In card widths: the least and the most of a card that shows beside the next, and the most space between groups.
const [LEAST_STEP, MOST_STEP, GROUP_GAP] = [0.3, 0.46, 0.3];

/**
 * Places a hand in as few rows as keep every rank readable. Groups stand apart as far as there is room.
 * @param {number[][]} groups the cards, in order
 * @param {number} width the room, in pixels
 * @param {number} cardWidth
 * @param {number} strip the least of a card that the pointer can hit, in pixels
 * @returns {{card: number, group: number, x: number, row: number, covered: boolean}[]}
 */
export function layOut(groups, width, cardWidth, strip) {
  const slots = groups.filter((cards) => cards.length).flatMap((cards, group) => cards.map((card) => ({ card, group })));
  const room = width - cardWidth;
  const least = Math.max(LEAST_STEP * cardWidth, strip);
  const rowCount = Math.ceil(slots.length / Math.max(Math.floor(room / least) + 1, 1));
  const length = Math.ceil(slots.length / rowCount);
  const rows = Array.from({ length: rowCount }, (_, row) => slots.slice(row * length, (row + 1) * length));

  /** @param {typeof slots} row */
  const gapsIn = (row) => (lastOf(row)?.group ?? 0) - (row[0]?.group ?? 0);
  const gaps = Math.max(...rows.map(gapsIn));
  const gap = gaps && Math.min(GROUP_GAP * cardWidth, (room - least * (length - 1)) / gaps);
  const step = Math.min(Math.max(MOST_STEP * cardWidth, 1.25 * least), (room - gap * gaps) / Math.max(length - 1, 1));
  return rows.flatMap((cards, row) => {
    const left = (room - step * (cards.length - 1) - gap * gapsIn(cards)) / 2;
    return cards.map((slot, place) => (
      { ...slot, row, x: left + step * place + gap * (slot.group - cards[0].group), covered: place < cards.length - 1 }));
  });
}
