const PREFIX = 'doudizhu.';
const GAME = 'game.';
const MOST_GAMES = 300;

/** What could not be stored, so that the page works until a reload where storage is off or full. @type {Map<string, object>} */
const unsaved = new Map();

/** @param {string} key */
function read(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? '{}');
  } catch {
    return {};
  }
}

/** Merges into what is stored now, which another tab may have changed. @param {string} key @param {object} changes */
function update(key, changes) {
  const value = { ...read(key), ...changes };
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function randomSecret() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(16).padStart(8, '0')).join('');
}

const defaults = {
  language: '', name: '', bot: 'easy', pace: 1000, autoPass: false, grouped: false, counter: true, apiKey: '',
  muted: false, highFirst: false,
  // Files the games that this browser makes, for its own lists and statistics.
  collection: randomSecret(),
  // The Idempotency-Key of this browser's next guest.
  guestKey: randomSecret(),
  // When the seats that are held by token were last made the player's.
  claimedAt: 0,
  clubs: /** @type {string[]} */ ([]),
};

/** @type {typeof defaults} */
export const settings = { ...defaults, ...read('settings') };

/** @param {Partial<typeof defaults>} changes */
export function saveSettings(changes) {
  Object.assign(settings, changes);
  update('settings', changes);
}

saveSettings({ collection: settings.collection, guestKey: settings.guestKey });

/** The record that is being typed. @returns {string} */
export function recallDraft() {
  return read('draft')?.text ?? '';
}

/** @param {string} text */
export function saveDraft(text) {
  update('draft', { text });
}

/** Tells the browser's other tabs that this one is in front, and calls back when one of them says so. @param {AbortSignal} signal @param {() => void} onBehind */
export function comeToFront(signal, onBehind) {
  update('front', { tab: randomSecret() });
  addEventListener('storage', ({ key }) => key === `${PREFIX}front` && onBehind(), { signal });
}

/**
 * What this browser keeps of one game.
 * @typedef {object} Memory
 * @property {string} [token]
 * @property {number} [seat]
 * @property {string} [entropy] what this seat added to the shuffle
 * @property {string} [commitment] the first that was seen before the game ended
 * @property {{number: number, hand: number[]}} [dealt] this seat's hand, as it saw it in the bidding
 * @property {number} [wildRank] as it was turned up
 * @property {Api.Summary} [summary] only for a game of one's own
 * @property {Api.Fork} [forkedFrom] for a fork that was made here
 * @property {number} [touched]
 */

/** @param {string} id @returns {Memory} */
export function recall(id) {
  return read(GAME + id) ?? {};
}

/** @param {string} id @param {Memory} changes */
export function remember(id, changes) {
  update(GAME + id, { ...changes, touched: Date.now() });
}

/** Keeps what a view tells: its commitment, and a summary if the viewer has a seat. @param {Api.View} view */
export function rememberView(view) {
  const { id, rules, options, phase, landlord, result, created_at, commitment } = view;
  if (commitment && phase !== 'finished' && !recall(id).commitment) remember(id, { commitment });
  if (view.wild_rank !== null && phase !== 'finished' && recall(id).wildRank === undefined) remember(id, { wildRank: view.wild_rank });
  if (!view.you) return;
  if (phase === 'bidding') remember(id, { dealt: { number: view.deal_number, hand: view.you.hand } });
  const seats = view.seats.map(({ seat, name, bot, open }) => ({ seat, name, bot, open }));
  remember(id, { seat: view.you.seat, summary: { id, rules, options, phase, seats, landlord, result, created_at } });
}

/** Gives up a seat's token, but not the commitment that was seen. @param {string} id */
export function forgetSeat(id) {
  remember(id, { token: undefined, seat: undefined, entropy: undefined, summary: undefined });
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Latest first. */
function allMemories() {
  const ids = [...new Set([...storedKeys(), ...unsaved.keys()])].filter((key) => key.startsWith(GAME)).map((key) => key.slice(GAME.length));
  return ids.map((id) => ({ id, touched: 0, ...recall(id) })).sort((a, b) => b.touched - a.touched);
}

export function heldSeats() {
  return allMemories().filter(({ token, summary }) => token || summary);
}

/** Returns the games that this browser sat at, latest first, and drops the oldest memories past the limit. */
export function ownGames() {
  const memories = allMemories();
  for (const { id, summary } of memories.slice(MOST_GAMES)) {
    if ((!summary || summary.result) && !unsaved.delete(GAME + id)) localStorage.removeItem(PREFIX + GAME + id);
  }
  return memories.flatMap(({ summary }) => summary ?? []);
}
