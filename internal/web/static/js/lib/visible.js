import { anySignal } from './timing.js';

/**
 * Calls start whenever the tab is or becomes visible, with a signal that aborts when the tab is hidden.
 * Whatever holds a connection open belongs in here: over plain HTTP, all of a browser's tabs share six.
 * @param {(signal: AbortSignal) => unknown} start may be async; how it fails once its signal has aborted is ignored
 * @param {AbortSignal} [until] stops it for good
 * @returns {Promise<void>} resolves once until aborts. If start fails, it stops for good too, and rejects.
 */
export function whileVisible(start, until) {
  return new Promise((resolve, reject) => {
    const failed = new AbortController();
    const ended = anySignal(until, failed.signal);
    /** @type {AbortController | undefined} */
    let shown;

    async function update() {
      shown?.abort();
      if (ended.aborted) return resolve();
      if (document.hidden) return;
      const { signal } = (shown = new AbortController());
      try {
        await start(signal);
      } catch (error) {
        if (signal.aborted) return;
        reject(error);
        failed.abort();
      }
    }
    document.addEventListener('visibilitychange', update, { signal: ended });
    ended.addEventListener('abort', update);
    update();
  });
}
