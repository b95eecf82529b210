import { playerName } from '../cards/moves.js';
import { api } from '../lib/api.js';
import { h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { notify, report } from '../lib/notices.js';
import { every } from '../lib/timing.js';
import { button } from '../lib/widgets.js';

/**
 * The bar that lets a player have a bot move for somebody who holds the game up, or take their own seat back.
 * @param {Api.View} first @param {{token?: string, signal: AbortSignal}} call
 */
export function createAbsenceBar(first, call) {
  const element = h('div', { id: 'absence' });
  const wait = h('span', 'muted');
  let view = first;
  /** The server's time less this device's, which may be wrong. */
  let offset = 0;
  // A page that lay open all along proves nobody's return. Opening it, or coming back to its tab, does.
  let arriving = true;
  document.addEventListener('visibilitychange', () => (arriving = true), { signal: call.signal });

  const takeBack = () => api(`/games/${view.id}/auto-play`, { ...call, body: { on: false } });
  const isPlayedFor = () => Boolean(view.you && view.seats[view.you.seat].stood_in);

  function draw() {
    if (isPlayedFor()) return redraw(element, 'own', () => [h('b', '', t('playedForYou')), button(t('takeBack'), takeBack, { id: 'take-back', class: 'primary' })]);
    const seat = view.seats.find((other) => other.seat === view.turn && other.seat !== view.you?.seat);
    const seconds = Math.ceil((Date.parse(seat?.stand_in_at ?? '') - performance.now() - offset) / 1000);
    const isDue = seconds <= 0;
    if (!seat?.stand_in_at || !(isDue || seat.away_since)) return redraw(element, null, () => null);
    const standIn = () => api(`/games/${view.id}/stand-in`, { ...call, body: { seat: seat.seat } });
    wait.textContent = t('standInSoon', { n: seconds });
    redraw(element, [seat.seat, seat.away_since, isDue], () => [
      h('b', 'name', t(seat.away_since ? 'isAway' : 'isIdle', { name: playerName(seat) })),
      isDue ? button(t('standIn'), standIn, { id: 'stand-in', class: 'primary' }) : wait,
    ]);
  }
  every(500, call.signal, draw);

  /** @param {Api.View} next */
  function show(next) {
    view = next;
    offset = Date.parse(view.server_time) - performance.now();
    if (arriving && !document.hidden && isPlayedFor()) takeBack().then(() => notify(t('welcomeBack')), report);
    arriving = false;
    draw();
  }
  return { element, show };
}
