import { api } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { explain, isAbort } from '../lib/notices.js';
import { button } from '../lib/widgets.js';

/**
 * Waits for a game's review. Meanwhile place tells how it is going, and after a failure offers to ask again.
 * @param {string} id @param {HTMLElement} place @param {AbortSignal} signal @returns {Promise<Api.Review>}
 */
export async function awaitReview(id, place, signal) {
  for (;;) {
    try {
      fill(place, h('p', 'empty', t('reviewing')));
      return await api(`/replays/${id}/review`, { signal });
    } catch (error) {
      if (isAbort(error)) throw error;
      await new Promise((again) => fill(place, h('p', { class: 'problem', role: 'alert' }, explain(error)), button(t('tryAgain'), () => again(null))));
    }
  }
}
