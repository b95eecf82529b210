import { api, create, loadRules } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { anySignal, every } from '../lib/timing.js';
import { button } from '../lib/widgets.js';
import { poolName } from '../lobby/variants.js';
import { ratingText } from '../player/names.js';
import { keepName, needPlayer } from '../player/session.js';

const OFFER_BOTS_S = 15;
/** Short, so that the count of those who wait stays fresh. */
const WAIT_S = 5;

/** Gives a seek up when its screen or its tab is left, so that nobody is seated with one who has gone. @param {Api.Seek} seek @param {AbortSignal} signal */
function giveUpOnLeaving(seek, signal) {
  const giveUp = () => seek.game_id || fetch(`api/v1/seeks/${seek.id}`, { method: 'DELETE', keepalive: true }).catch(() => {});
  if (signal.aborted) giveUp();
  signal.addEventListener('abort', giveUp);
  addEventListener('pagehide', giveUp, { signal });
}

/** Looks for people to play with, and goes to the table. @type {import('../main.js').Page} */
export async function onlinePage(root, signal, pool) {
  needPlayer();
  const title = poolName(pool, await loadRules());
  await keepName();
  /** @type {Api.Account} */
  const { guest, ratings } = await api('/me', { signal });
  /** @type {Api.Seek} */
  const seek = await create('/seeks', { pool });
  giveUpOnLeaving(seek, signal);

  const began = Date.now();
  const [waited, waiting] = [h('b', 'waited', '0:00'), h('p', { id: 'seekers', role: 'status' })];
  // Aborted to ask for bots instead: the new seek ends the old one, and would fail a read of it.
  let reading = new AbortController();
  const offer = h('div', { class: 'stack', hidden: true }, h('p', '', t('offerBots')),
    button(t('playBotsNow'), () => reading.abort(), { id: 'take-bots', class: 'primary' }));
  every(500, signal, () => {
    const seconds = Math.floor((Date.now() - began) / 1000);
    waited.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
    offer.hidden = seconds < OFFER_BOTS_S;
  });
  fill(root, h('section', 'panel seeking', h('h1', '', t('seeking')), h('p', 'muted', title), waited, waiting,
    guest ? h('p', 'muted', t('guestsUnrated'), ' ', h('a', { class: 'link', href: '#/me' }, t('makeAccount')))
      : h('p', 'muted', t('yourRating', { rating: ratingText(ratings[pool]) })),
    offer, h('a', { id: 'cancel', class: 'button', href: '#/' }, t('cancel'))));

  while (!seek.game_id) {
    waiting.textContent = t('seekers', { n: seek.waiting });
    reading = new AbortController();
    const read = api(`/seeks/${seek.id}?wait=${WAIT_S}`, { signal: anySignal(signal, reading.signal) });
    Object.assign(seek, await read.catch((error) => (reading.signal.aborted ? create('/seeks', { pool, bots_after: 0 }) : Promise.reject(error))));
  }
  // Replaced, so that going back from the table does not seek again.
  location.replace(`#/games/${seek.game_id}`);
}
