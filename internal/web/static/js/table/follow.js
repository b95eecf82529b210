import { ApiError, api, asApiError, retryDelay, send } from '../lib/api.js';
import { showConnection } from '../lib/notices.js';
import { anySignal, every, pause, throwIfAborted } from '../lib/timing.js';
import { whileVisible } from '../lib/visible.js';

/** The server sends something every 15 s, so a longer silence is a dead connection. */
const SILENCE_MS = 25_000;
const GLANCE_MS = 3000;

/** @typedef {(view: Api.View, moves: Api.Move[]) => void} OnView */

/** Whether asking again is of no use. @param {ApiError} error */
const isLasting = (error) => !error.passing && error.status < 500;

/**
 * Yields a game's events from its first move. EventSource would do, but it cannot send the token.
 * @param {string} id @param {string | undefined} token @param {AbortSignal} signal
 * @returns {AsyncGenerator<{name: string, data: any}>}
 */
async function* events(id, token, signal) {
  const line = new AbortController();
  const hangUp = () => line.abort();
  // By the wall clock, which unlike a timer goes on while a phone sleeps.
  let heardAt = Date.now();
  every(1000, line.signal, () => Date.now() - heardAt > SILENCE_MS && hangUp());
  addEventListener('offline', hangUp, { signal: line.signal });
  try {
    const { body } = await send(`/games/${id}/events`, { token, signal: anySignal(signal, line.signal), headers: { 'Last-Event-ID': '0' } });
    const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = '';
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      heardAt = Date.now();
      const blocks = (unfinished + chunk.value).split('\n\n');
      unfinished = blocks.pop() ?? '';
      for (const block of blocks) {
        const [, name, data] = /(?:^|\n)event: (\w+)\ndata: ([^\n]*)/.exec(block) ?? [];
        if (name) yield { name, data: JSON.parse(data) };
      }
    }
  } catch (error) {
    throwIfAborted(signal);
    const failure = asApiError(error);
    if (isLasting(failure)) throw failure;
    yield { name: 'lost', data: failure };
  } finally {
    hangUp();
  }
}

/**
 * Tells each view of a game with the moves that led to it, through lost connections, until signal aborts.
 * @param {string} id @param {string | undefined} token @param {AbortSignal} signal @param {OnView} onView
 */
async function stream(id, token, signal, onView) {
  for (let failures = 1; ; failures++) {
    /** @type {Api.Move[]} */
    const moves = [];
    let failure = asApiError(null);
    for await (const { name, data } of events(id, token, signal)) {
      throwIfAborted(signal);
      if (name === 'lost') failure = data;
      if (name === 'move') moves.push(data);
      if (name !== 'view') continue;
      failures = 1;
      onView(data, moves);
    }
    throwIfAborted(signal);
    showConnection(false);
    await pause(retryDelay(failures, failure), signal);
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
  if (!(error instanceof ApiError) || isLasting(error)) throw error;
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

/** Resolves with a finished game's view once a seat has asked for a rematch. @param {Api.View} finished @param {AbortSignal} signal */
export function rematchAsked(finished, signal) {
  /** A finished game has no stream. @type {typeof stream} */
  async function poll(id, token, shown, onView) {
    for (let view = finished; ; await pause(1000, shown)) {
      const latest = view.next_game_id ? view : await api(`/games/${id}?wait=50&after_version=${view.version}`, { token, signal: shown }).catch(ignorePassing);
      if (latest) onView((view = latest), []);
    }
  }
  return watch(finished.id, { signal }, (view) => view.next_game_id, poll, () => {});
}
