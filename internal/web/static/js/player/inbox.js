import { api, asApiError, retryDelay } from '../lib/api.js';
import { byId, h, redraw } from '../lib/dom.js';
import { events } from '../lib/events.js';
import { locale, t } from '../lib/i18n.js';
import { comeToFront } from '../lib/storage.js';
import { anySignal, pause } from '../lib/timing.js';
import { whileVisible } from '../lib/visible.js';
import { button } from '../lib/widgets.js';

/** The most pressing first. */
const KINDS = /** @type {const} */ (['your_turn', 'rematch_offered', 'game_started', 'running']);
const NEWEST_GAMES = 30;

/** @typedef {{kind: KINDS[number], game_id: string, previous_game_id?: string, name?: string | null}} Notice */

/** The kind of notice that the player has closed, by game. @type {Map<string, string>} */
const dismissed = new Map();

/** @param {Notice[]} notices */
function show(notices) {
  const due = notices.filter(({ kind, game_id }) => (kind === 'running' ? !dismissed.has(game_id) : dismissed.get(game_id) !== kind))
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const dismiss = () => {
    due.forEach(({ kind, game_id }) => dismissed.set(game_id, kind));
    show([]);
  };
  redraw(byId('inbox'), [due, locale()], () => due.length > 0 && h('p', 'inbox',
    h('a', { href: `#/games/${due[0].game_id}` },
      t(`inbox.${due[0].kind}`, { name: due[0].name ?? t('somebody') }), due.length > 1 && ` · ${t('inbox.more', { n: due.length - 1 })}`),
    button('×', dismiss, { class: 'square quiet close', 'aria-label': t('close') })));
}

/** Shows what the player's games have to say, until the connection ends. @param {string | undefined} table the game on the screen @param {AbortSignal} signal */
async function listen(table, signal) {
  /** @type {Map<string, Notice>} */
  const notices = new Map();
  const quiet = new Set([table]);
  for await (const { name, data } of events('/me/events', undefined, signal)) {
    // Read once the stream is open, so that no game starts between the two.
    /** @type {Api.Summary[]} */
    const games = name === 'open' ? (await api(`/me/games?limit=${NEWEST_GAMES}`, { signal })).data : [];
    for (const { id, phase, seats } of games) {
      if (phase !== 'waiting' && phase !== 'finished') notices.set(id, { kind: 'running', game_id: id });
      // Bots can wait, so a game against them alone calls nobody from another table.
      if (table && seats.filter(({ bot }) => !bot).length === 1) quiet.add(id);
    }
    if (name === 'lost') throw data;
    const kind = KINDS.find((known) => known === name);
    if (kind) notices.set(data.game_id, { ...data, kind });
    if (name === 'turn_ended') notices.set(data.game_id, { ...data, kind: 'running' });
    if (name === 'game_ended' || name === 'offer_ended') notices.delete(data.game_id);
    show([...notices.values()].filter(({ game_id, previous_game_id }) => !quiet.has(game_id) && !(table && previous_game_id === table)));
  }
}

/** @param {string | undefined} table @param {AbortSignal} signal */
async function keepListening(table, signal) {
  try {
    for (let failures = 3; ; failures++) {
      const failure = asApiError(await listen(table, signal).catch((error) => error));
      if (failure.lasting) return;
      await pause(retryDelay(failures, failure), signal);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/**
 * Tells the player of their other games, for as long as one screen is shown. Only the tab that was
 * last in front does, since windows side by side share the browser's six connections.
 * @param {string | undefined} table the game on that screen @param {AbortSignal} signal
 */
export function watchInbox(table, signal) {
  dismissed.delete(table ?? '');
  byId('inbox').className = table ? 'at-table' : '';
  signal.addEventListener('abort', () => show([]));
  whileVisible((shown) => {
    /** @type {AbortController | undefined} */
    let front;
    const take = () => {
      if (front && !front.signal.aborted) return;
      const line = (front = new AbortController());
      const inFront = anySignal(shown, line.signal);
      comeToFront(inFront, () => line.abort());
      keepListening(table, inFront);
    };
    addEventListener('focus', take, { signal: shown });
    take();
  }, signal);
}
