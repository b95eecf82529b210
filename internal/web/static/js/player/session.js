import { ApiError, api } from '../lib/api.js';
import { t } from '../lib/i18n.js';
import { forgetSeat, heldSeats, randomSecret, saveSettings, settings } from '../lib/storage.js';
import { forgetFilters } from '../lib/widgets.js';

const MOST_CLAIMS = 200;
/** Browsers name others too, so the more particular names stand first. */
const BROWSERS = [['MicroMessenger', 'WeChat'], ['Edg', 'Edge'], ['Firefox', 'Firefox'], ['Chrom', 'Chrome'], ['Safari', 'Safari']];
const SYSTEMS = ['iPhone', 'iPad', 'Android', 'Windows', 'Mac', 'Linux'];

/**
 * The visitor. It is null if the server would make no guest, or the browser keeps no cookie; seats' tokens still work then.
 * @type {Api.Account | null}
 */
export let me = null;

/** Refuses what cannot be done with seats' tokens alone. */
export function needPlayer() {
  if (!me) throw new ApiError({ code: 'unauthorized', detail: t('needsPlayer') }, 401);
}

/** Asks for a session in a cookie, under a label that tells this device from the player's others. */
function inThisBrowser() {
  const named = (/** @type {string} */ word) => navigator.userAgent.includes(word);
  return { cookie: true, label: [BROWSERS.find(([word]) => named(word))?.[1], SYSTEMS.find(named)].filter(Boolean).join(', ') };
}

function hasSession() {
  return document.cookie.includes('doudizhu_signed_in=');
}

/** @returns {Promise<Api.Account | null>} */
async function resume() {
  try {
    return hasSession() ? await api('/me') : null;
  } catch (error) {
    if (error instanceof ApiError && error.code === 'unauthorized') return null;
    throw error;
  }
}

/** @returns {Promise<Api.Account | null>} */
async function makeGuest() {
  if (!navigator.cookieEnabled) return null;
  // Tabs that open together share the key, and so one guest.
  const { player } = await api('/players', { body: inThisBrowser(), headers: { 'Idempotency-Key': settings.guestKey } });
  saveSettings({ guestKey: randomSecret(), claimedAt: 0 });
  return hasSession() ? player : null;
}

/** Makes the visitor's the seats that this browser took as nobody. */
async function claimSeats() {
  const claimedAt = Date.now();
  const seats = heldSeats().filter(({ token, touched }) => token && touched >= settings.claimedAt).map(({ id, token }) => ({ game_id: id, token }));
  while (seats.length) await api('/me/claims', { body: { seats: seats.splice(0, MOST_CLAIMS) } });
  saveSettings({ claimedAt });
}

/** Learns who the visitor is, and makes a guest of a stranger. What fails is tried again at the next visit. */
export async function identify() {
  try {
    me = (await resume()) ?? (await makeGuest());
    if (me?.guest && me.name && !settings.name) saveSettings({ name: me.name });
    if (me) await claimSeats();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
}

/** @param {{name?: string, password?: string, old_password?: string}} change */
export async function changeMe(change) {
  me = await api('/me', { method: 'PATCH', body: change });
}

/** Gives a guest the name that they typed, before they sit down under it. */
export async function keepName() {
  if (me?.guest && (me.name ?? '') !== settings.name) await changeMe({ name: settings.name });
}

/** @param {string} path @param {{name: string, password: string}} credentials */
async function openSession(path, credentials) {
  ({ player: me } = await api(path, { body: { ...credentials, ...inThisBrowser() }, headers: { 'Idempotency-Key': randomSecret() } }));
  saveSettings({ claimedAt: 0 });
  await claimSeats();
}

/** @param {{name: string, password: string}} credentials */
export function signUp(credentials) {
  return me ? changeMe(credentials) : openSession('/players', credentials);
}

/** @param {{name: string, password: string}} credentials */
export function signIn(credentials) {
  return openSession('/sessions', credentials);
}

/** Ends the session or the player, and leaves the browser to a new guest. @param {'/sessions/current' | '/me'} path */
export async function depart(path) {
  await api(path, { method: 'DELETE' }).catch((error) => {
    if (error.code !== 'unauthorized') throw error;
  });
  heldSeats().forEach(({ id }) => forgetSeat(id));
  saveSettings({ name: '', collection: randomSecret(), guestKey: randomSecret(), clubs: [] });
  forgetFilters();
  me = null;
  await identify();
}
