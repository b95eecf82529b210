// In card widths: the least and the most of a card that shows beside the next, and the space between groups.
const [LEAST_STEP, MOST_STEP, GROUP_GAP] = [0.3, 0.46, 0.3];
/** The least that a finger can hit and an eye can read, in pixels. */
const LEAST_STEP_PX = 17;

/**
 * Places a hand in as few rows as keep every rank readable.
 * @param {number[][]} groups the cards, in order
 * @param {number} width the room, in pixels
 * @param {number} cardWidth
 * @returns {{card: number, x: number, row: number}[]}
 */
export function layOut(groups, width, cardWidth) {
  const slots = groups.flatMap((group) => group.map((card, index) => ({ card, opens: index === 0 })));
  const gap = GROUP_GAP * cardWidth;
  const least = Math.max(LEAST_STEP * cardWidth, LEAST_STEP_PX);
  /** @param {typeof slots} row */
  const gapsIn = (row) => gap * row.slice(1).filter((slot) => slot.opens).length;
  /** @param {typeof slots} row */
  const stepFor = (row) => (row.length > 1 ? (width - cardWidth - gapsIn(row)) / (row.length - 1) : Infinity);

  let rows = [slots];
  for (let count = 2; count <= slots.length && rows.some((row) => stepFor(row) < least); count++) {
    const length = Math.ceil(slots.length / count);
    rows = Array.from({ length: count }, (_, index) => slots.slice(index * length, (index + 1) * length));
  }
  const step = Math.min(MOST_STEP * cardWidth, ...rows.map(stepFor));
  return rows.flatMap((row, index) => {
    const left = (width - cardWidth - step * (row.length - 1) - gapsIn(row)) / 2;
    return row.map(({ card }, place) => ({ card, row: index, x: left + step * place + gapsIn(row.slice(0, place + 1)) }));
  });
}
