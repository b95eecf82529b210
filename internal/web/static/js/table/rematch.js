import { playerName } from '../cards/moves.js';
import { ApiError, api } from '../lib/api.js';
import { h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { report, showConnection } from '../lib/notices.js';
import { recall } from '../lib/storage.js';
import { button } from '../lib/widgets.js';
import { acceptRematch } from '../lobby/start.js';
import { hasCompany } from './company.js';
import { followUntilDealt, rematchAsked } from './follow.js';
import { hearAsNotices, sayButton } from './phrases.js';

/**
 * The part of a result that leads to the next game. What it offers depends on the viewer's seat in that game.
 * @param {Api.View} finished @param {{token?: string, signal: AbortSignal}} call
 */
export function createRematch(finished, call) {
  const news = h('p', { id: 'rematch-news', role: 'status' });
  const actions = h('span', 'rematch-actions');
  /** Where the others listen. */
  const talk = { id: finished.id, call: { ...call } };
  const say = finished.you && hasCompany(finished) && sayButton('say-after', () => talk.id, talk.call);

  /** @param {'rematch' | 'accept'} label */
  const accept = (label) => button(t(label), () => acceptRematch(finished.id, call.token), { id: 'rematch', class: 'primary' });

  /** @param {string} id the next game @param {Api.View} [next] its view, unless that was refused */
  function show(id, next) {
    const own = next?.you && next.seats[next.you.seat];
    const asker = own && !own.ready && next.seats.find((seat) => seat.ready && !seat.bot);
    const decline = () => api(`/games/${id}/leave`, { ...talk.call, body: {} });
    const text = asker ? t('asksForRematch', { name: playerName(asker) }) : finished.you && !own && t('nextWithoutYou');
    const isNews = text !== news.textContent;
    talk.id = id;
    if (say) say.hidden = !own;
    redraw(news, text, () => text);
    redraw(actions, [own?.ready, Boolean(asker)], () => {
      if (asker) return [accept('accept'), button(t('decline'), decline, { id: 'decline' })];
      if (own && !own.ready) return accept('rematch');
      return h('a', { id: 'next-game', class: 'button', href: `#/games/${id}` }, t(own ? 'toNextGame' : 'watchNext'));
    });
    if (isNews && asker) actions.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }

  async function followNext() {
    const hearHere = hearAsNotices();
    hearHere(finished);
    const id = finished.next_game_id ?? /** @type {string} */ ((await rematchAsked(finished, call.signal, hearHere)).next_game_id);
    const hearThere = hearAsNotices();
    talk.call.token = recall(id).token ?? call.token;
    try {
      await followUntilDealt(id, talk.call, (next) => {
        hearThere(next);
        show(id, next);
      });
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 'unauthorized')) throw error;
      showConnection(true);
      show(id);
    }
  }

  if (finished.you && !finished.next_game_id) redraw(actions, [false, false], () => accept('rematch'));
  if (!finished.you || finished.next_game_id || hasCompany(finished)) followNext().catch(report);
  return { news, actions, say };
}
