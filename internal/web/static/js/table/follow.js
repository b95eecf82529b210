import { api, asApiError, retryDelay, send } from '../lib/api.js';
import { showConnection } from '../lib/notices.js';
import { anySignal, every, pause } from '../lib/timing.js';

/** The server sends something every 15 s, so a longer silence is a dead connection. */
const SILENCE_MS = 25_000;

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
    const call = { token, signal: anySignal(signal, line.signal) };
    const response = await send(`/games/${id}/events`, { ...call, headers: { 'Last-Event-ID': '0' } });
    // A game that ended without a move has no events.
    if (response.status === 204 || !response.body) return yield { name: 'view', data: await api(`/games/${id}`, call) };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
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
    signal.throwIfAborted();
    const failure = asApiError(error);
    if (!failure.passing && failure.status < 500) throw failure;
    yield { name: 'lost', data: failure };
  } finally {
    hangUp();
  }
}

/**
 * Yields each view of a game with the moves that led to it, through lost connections, until the game is over.
 * @param {string} id @param {string | undefined} token @param {AbortSignal} signal
 * @returns {AsyncGenerator<{view: Api.View, moves: Api.Move[]}>}
 */
export async function* follow(id, token, signal) {
  for (let failures = 1; ; failures++) {
    /** @type {Api.Move[]} */
    const moves = [];
    let failure = asApiError(null);
    for await (const { name, data } of events(id, token, signal)) {
      signal.throwIfAborted();
      if (name === 'lost') failure = data;
      if (name === 'move') moves.push(data);
      if (name !== 'view') continue;
      failures = 1;
      showConnection(true);
      yield { view: data, moves };
      if (data.phase === 'finished') return;
    }
    signal.throwIfAborted();
    showConnection(false);
    await pause(retryDelay(failures, failure), signal);
  }
}

/** Resolves once another seat has asked for a rematch. @param {Api.View} finished @param {AbortSignal} signal */
export async function rematchAsked(finished, signal) {
  for (let view = finished; !view.next_game_id; ) {
    await pause(1000, signal);
    try {
      view = await api(`/games/${view.id}?wait=50&after_version=${view.version}`, { signal });
      showConnection(true);
    } catch (error) {
      signal.throwIfAborted();
      if (!asApiError(error).passing) throw error;
      showConnection(false);
    }
  }
}
