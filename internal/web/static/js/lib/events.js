import { asApiError, send } from './api.js';
import { anySignal, every, throwIfAborted } from './timing.js';

/** The server sends something every 15 s, so a longer silence is a dead connection. */
const SILENCE_MS = 25_000;

/**
 * Yields "open", a stream's events from the first, and "lost" if it fails. EventSource would do, but it cannot send a token.
 * @param {string} path @param {string | undefined} token @param {AbortSignal} signal
 * @returns {AsyncGenerator<{name: string, data: any}>}
 */
export async function* events(path, token, signal) {
  const line = new AbortController();
  const hangUp = () => line.abort();
  // By the wall clock, which unlike a timer goes on while a phone sleeps.
  let heardAt = Date.now();
  every(1000, line.signal, () => Date.now() - heardAt > SILENCE_MS && hangUp());
  addEventListener('offline', hangUp, { signal: line.signal });
  try {
    const { body } = await send(path, { token, signal: anySignal(signal, line.signal), headers: { 'Last-Event-ID': '0' } });
    const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
    yield { name: 'open', data: null };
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
    if (failure.lasting) throw failure;
    yield { name: 'lost', data: failure };
  } finally {
    hangUp();
  }
}
