import { ApiError, api, asApiError, retryDelay } from '../lib/api.js';
import { events } from '../lib/events.js';
import { showConnection } from '../lib/notices.js';
import { anySignal, pause, throwIfAborted } from '../lib/timing.js';
import { whileVisible } from '../lib/visible.js';

const GLANCE_MS = 3000;

/** @typedef {(view: Api.View, moves: Api.Move[]) => void} OnView */

/**
 * Tells each view of a game with the moves that led to it, through lost connections, until signal aborts.
 * @param {string} id @param {string | undefined} token @param {AbortSignal} signal @param {OnView} onView
 */
async function stream(id, token, signal, onView) {
  for (let failures = 1; ; failures++) {
    /** @type {Api.Move[]} */
    const moves = [];
    /** @type {ApiError | undefined} */
    let failure;
    for await (const { name, data } of events(`/games/${id}/events`, token, signal)) {
      throwIfAborted(signal);
      if (name === 'lost') failure = data;
      if (name === 'move') moves.push(data);
      if (name !== 'view') continue;
      failures = 1;
      onView(data, moves);
    }
    throwIfAborted(signal);
    // The server itself ends a stream whose seat has been given up.
    if (failure || failures > 1) showConnection(false);
    await pause(retryDelay(failures, asApiError(failure)), signal);
  }
}

/**
 * Reads a game now and then while the tab is hidden, so that it can still call its player to their turn.
 * @param {string} id @param {string | undefined} token @param {AbortSignal} signal @param {OnView} onView
 */
async function glance(id, token, signal, onView) {
  for (; ; await pause(GLANCE_MS, signal)) {
    const view = document.hidden && (await api(`/games/${id}?include=moves`, { token, signal }).catch(ignorePassing));
    if (view && document.hidden) onView(view, view.moves ?? []);
  }
}

/** Throws an error on unless a later request may succeed. @param {unknown} error */
function ignorePassing(error) {
  if (!(error instanceof ApiError) || error.lasting) throw error;
  showConnection(false);
}

/**
 * Tells each view of a game until one is the last that is wanted, which it returns.
 * @param {string} id @param {{token?: string, signal: AbortSignal}} call @param {(view: Api.View) => unknown} isLast
 * @param {typeof stream} listen how to hear of changes at once, while the tab is visible
 * @param {OnView} onView
 * @returns {Promise<Api.View>}
 */
function watch(id, { token, signal }, isLast, listen, onView) {
  const done = new AbortController();
  const until = anySignal(signal, done.signal);
  return new Promise((resolve, reject) => {
    let version = -1;
    /** @type {OnView} */
    const tell = (view, moves) => {
      showConnection(true);
      // A late answer must not undo what is shown. An equal version is told again, for its server_time.
      if (view.version < version) return;
      version = view.version;
      onView(view, moves);
      if (!isLast(view)) return;
      resolve(view);
      done.abort();
    };
    Promise.all([whileVisible((shown) => listen(id, token, shown, tell), until), glance(id, token, until, tell)]).catch((error) => {
      reject(error);
      done.abort();
    });
  });
}

/** Tells each view of a game until it is over. @param {string} id @param {{token?: string, signal: AbortSignal}} call @param {OnView} onView */
export function follow(id, call, onView) {
  return watch(id, call, (view) => view.phase === 'finished', stream, onView);
}

/** Tells each view of a game until it is dealt. @param {string} id @param {{token?: string, signal: AbortSignal}} call @param {OnView} onView */
export function followUntilDealt(id, call, onView) {
  return watch(id, call, (view) => view.phase !== 'waiting', stream, onView);
}

/**
 * Tells each view of a finished game, and resolves with the first in which a seat has asked for a rematch.
 * @param {Api.View} finished @param {AbortSignal} signal @param {OnView} onChange
 */
export function rematchAsked(finished, signal, onChange) {
  /** A finished game has no stream. @type {typeof stream} */
  async function poll(id, token, shown, onView) {
    for (let view = finished; ; await pause(1000, shown)) {
      const latest = view.next_game_id ? view : await api(`/games/${id}?wait=50&after_version=${view.version}`, { token, signal: shown }).catch(ignorePassing);
      if (latest) onView((view = latest), []);
    }
  }
  return watch(finished.id, { signal }, (view) => view.next_game_id, poll, onChange);
}
