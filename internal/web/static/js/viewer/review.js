import { ApiError, api, send } from '../lib/api.js';
import { fill, h, withVariables } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { explain, isAbort } from '../lib/notices.js';
import { anySignal, pause } from '../lib/timing.js';
import { button } from '../lib/widgets.js';

const POLL_MS = 400;

/** Asks for a review, and shows its progress until it comes. @param {string} id @param {HTMLElement} place @param {AbortSignal} signal @returns {Promise<Api.Review>} */
async function askWithProgress(id, place, signal) {
  const answered = new AbortController();
  const polling = anySignal(signal, answered.signal);
  const label = h('p', 'muted', t('reviewing'));
  const bar = withVariables(h('span', { class: 'bar', role: 'progressbar', 'aria-label': t('reviewing') }), { share: 0 });
  fill(place, h('div', 'progress', label, bar));

  async function poll() {
    for (;;) {
      await pause(POLL_MS, polling);
      // The request for the review reports whatever is wrong.
      const progress = await send(`/replays/${id}/review/progress`, { signal: polling }).then((answer) => answer.json()).catch(() => null);
      if (!progress?.done) continue;
      label.textContent = t('reviewedSoFar', progress);
      withVariables(bar, { share: progress.done / progress.total }).setAttribute('aria-valuenow', String(Math.round((100 * progress.done) / progress.total)));
    }
  }
  poll().catch((error) => isAbort(error) || explain(error));
  return api(`/replays/${id}/review`, { signal }).finally(() => answered.abort());
}

/**
 * Waits for a game's review. Meanwhile place tells how it is going, and after a failure offers to ask again.
 * @param {string} id @param {HTMLElement} place @param {AbortSignal} signal
 * @returns {Promise<Api.Review | null>} null for a game that cannot have one; place then says why
 */
export async function awaitReview(id, place, signal) {
  for (;;) {
    try {
      return await askWithProgress(id, place, signal);
    } catch (error) {
      if (isAbort(error)) throw error;
      if (error instanceof ApiError && error.code === 'no_network') {
        fill(place, h('p', { id: 'no-review', class: 'progress', role: 'status' }, h('b', '', t('noReview')), h('span', 'muted', explain(error))));
        return null;
      }
      // Several reviews in a row use up a client's share of the processor.
      if (error instanceof ApiError && error.status === 429 && error.retryAfterMs) {
        fill(place, h('p', 'progress muted', t('reviewWaits', { n: Math.ceil(error.retryAfterMs / 1000) })));
        await pause(error.retryAfterMs, signal);
        continue;
      }
      await new Promise((again) => fill(place, h('p', { class: 'problem', role: 'alert' }, explain(error)), button(t('tryAgain'), () => again(null))));
    }
  }
}
