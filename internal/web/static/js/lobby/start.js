import { api, create } from '../lib/api.js';
import { randomSecret, remember, rememberView, settings } from '../lib/storage.js';
import { keepName, me } from '../player/session.js';

const AWAY_SECONDS = 60;

/** What every game made here has in common. */
function usual() {
  return { bot_pause_ms: settings.pace, collection: settings.collection };
}

/** Takes an open seat, and adds randomness of its own to the shuffle. @param {string} id */
export async function join(id) {
  const entropy = randomSecret();
  await keepName();
  const { token } = await create(`/games/${id}/join`, { name: me ? undefined : settings.name, entropy });
  // A player who has a seat already gets it back as it is, with no token.
  if (token) remember(id, { token, entropy });
}

/**
 * Makes a game and sits down at it. The creator joins like anybody else, after it has seen the
 * commitment, so that the server cannot have chosen the cards.
 * @param {object} game a body for POST /games, without seats
 * @param {object[]} others the other seats
 */
export async function startGame(game, others) {
  await keepName();
  const away_seconds = others.some((seat) => 'open' in seat) ? AWAY_SECONDS : undefined;
  /** @type {Api.Created} */
  const created = await create('/games', { ...usual(), away_seconds, ...game, seats: [{ open: true }, ...others] });
  rememberView(created);
  await join(created.id);
  location.hash = `#/games/${created.id}`;
}

/**
 * Makes a game whose cards are fixed, and sits down among bots. It does not join, since entropy would change the deal.
 * @param {string} path @param {object} body @param {{count: number, own: number, bot: string}} seating
 * @returns {Promise<string>} the game's id
 */
export async function startFixed(path, body, { count, own, bot }) {
  await keepName();
  const sitter = me ? { me: true } : { name: settings.name };
  const seats = Array.from({ length: count }, (_, seat) => (seat === own ? sitter : { bot }));
  const { id, tokens } = await create(path, { ...usual(), ...body, seats });
  remember(id, { token: tokens[own] });
  location.hash = `#/games/${id}`;
  return id;
}

/** @param {string} id the finished game @param {string | undefined} token */
async function hasAccepted(id, token) {
  const { next_game_id, you } = await api(`/games/${id}`, { token });
  return Boolean(next_game_id && you) && (await api(`/games/${next_game_id}`)).seats[you.seat].ready;
}

/** @param {string} id the finished game @param {string | undefined} token */
export async function acceptRematch(id, token) {
  // Accepting again, as on a second device, changes nothing. Entropy that was not used would fail the check of the shuffle.
  const entropy = (await hasAccepted(id, token)) ? undefined : randomSecret();
  /** @type {Api.View} */
  const next = await api(`/games/${id}/rematch`, { token, body: { entropy } });
  remember(next.id, { token, ...(entropy && { entropy }) });
  rememberView(next);
  location.hash = `#/games/${next.id}`;
}
