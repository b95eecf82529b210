/** How many times a move doubles every farmer's payment. @param {import('./moves.js').ReadMove} move @param {Api.Options} options */
export function doublingsOf({ meaning, play }, { wild, smallest_doubling_bomb }) {
  if (!play) return Number(meaning === 'grab' || meaning === 'show');
  if (play.kind !== 'rocket' && !(play.kind === 'bomb' && play.size >= Number(smallest_doubling_bomb))) return 0;
  return wild && play.grade !== 'soft' ? 2 : 1;
}

/** What a farmer plays for under the ceiling. @param {Api.View} view @param {number} [doubles] the farmer's own, with the redouble */
export function stakeOf({ bid, doublings, options }, doubles = 0) {
  return (bid ?? 0) * 2 ** Math.min(doublings + doubles, Number(options.max_doublings ?? Infinity));
}
