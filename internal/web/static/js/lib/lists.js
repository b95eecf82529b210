/** @template T @param {T[]} list @returns {T | undefined} */
export function lastOf(list) {
  return list[list.length - 1];
}
