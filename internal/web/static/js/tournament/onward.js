import { api } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { report } from '../lib/notices.js';
import { recall } from '../lib/storage.js';
import { pause } from '../lib/timing.js';
import { whileVisible } from '../lib/visible.js';
import { button } from '../lib/widgets.js';

/** Long enough to read a result, and short beside the clock that already runs at the next table. */
const RESULT_MS = 5000;

/** Goes to the entrant's game, which in a solo this begins. @param {string} id the tournament */
export async function playNext(id) {
  /** @type {Api.NextGame | null} */
  const next = await api(`/tournaments/${id}/next`);
  location.hash = next ? `#/games/${next.game_id}` : `#/tournaments/${id}`;
}

/** Takes an entrant of a duplicate to their table, unless they have come back from it. @param {Api.Tournament} tournament @param {AbortSignal} signal */
export async function goIfSeated({ id, format, state, you }, signal) {
  if (format !== 'duplicate' || state !== 'running' || !you?.boards_left) return;
  /** @type {Api.NextGame | null} */
  const next = await api(`/tournaments/${id}/next`, { signal });
  if (next && recall(next.game_id).seat === undefined) location.hash = `#/games/${next.game_id}`;
}

/** The part of a tournament game's result that leads on, in place of a rematch. @param {Api.TournamentBoard} place @param {AbortSignal} signal */
export function createOnward({ id, board }, signal) {
  const news = h('p', { role: 'status' });
  const actions = h('span', 'rematch-actions');
  const links = [
    h('a', { id: 'compare', class: 'button', href: `#/tournaments/${id}/boards/${board}` }, t('compare')),
    h('a', { id: 'to-standings', class: 'button', href: `#/tournaments/${id}` }, t('standings')),
  ];
  fill(actions, links);
  whileVisible(async (shown) => {
    /** @type {Api.Tournament} */
    const { format, state, you } = await api(`/tournaments/${id}`, { signal: shown });
    if (state !== 'running' || !you?.boards_left || format === 'duel') return;
    fill(actions, button(t('nextBoard'), () => playNext(id), { id: 'next-board', class: 'primary' }), links);
    if (format === 'solo') return;
    news.textContent = t('nextTableSoon');
    await pause(RESULT_MS, shown);
    await playNext(id);
  }, signal).catch(report);
  return { news, actions, say: null };
}
