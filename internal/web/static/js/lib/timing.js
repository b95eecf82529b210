const abortError = () => new DOMException('The page has moved on.', 'AbortError');

/** The method of that name, which iOS 15 lacks. @param {AbortSignal} [signal] */
export function throwIfAborted(signal) {
  if (signal?.aborted) throw abortError();
}

/** AbortSignal.timeout, which iOS 15 lacks. @param {number} ms */
export function timeoutSignal(ms) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), ms);
  return timeout.signal;
}

/** Resolves after a time, or rejects once signal aborts. @param {number} ms @param {AbortSignal} [signal] @returns {Promise<void>} */
export function pause(ms, signal) {
  return new Promise((resolve, reject) => {
    throwIfAborted(signal);
    const abort = () => reject(abortError());
    signal?.addEventListener('abort', abort, { once: true });
    setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve();
    }, ms);
  });
}

/** AbortSignal.any, which many phones still lack. @param {...(AbortSignal | undefined)} signals */
export function anySignal(...signals) {
  const joint = new AbortController();
  for (const signal of signals) {
    if (signal?.aborted) joint.abort();
    signal?.addEventListener('abort', () => joint.abort(), { signal: joint.signal });
  }
  return joint.signal;
}

/** Repeats work until signal aborts. @param {number} ms @param {AbortSignal} signal @param {() => void} work */
export function every(ms, signal, work) {
  if (signal.aborted) return;
  const timer = setInterval(work, ms);
  signal.addEventListener('abort', () => clearInterval(timer));
}

/**
 * Returns a function that asks for work to run. Calls that come while it runs, or within gap ms after,
 * share one more run, so dragging and scrubbing stay far below the server's rate limit.
 * @param {() => Promise<void>} work @param {(error: unknown) => void} onError
 */
export function coalesced(work, onError, gap = 60) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work().catch(onError);
      await pause(gap);
    }
    running = false;
  };
}
