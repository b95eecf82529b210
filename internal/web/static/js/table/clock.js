import { playSound } from '../lib/sound.js';
import { every } from '../lib/timing.js';

const URGENT_SECONDS = 5;

/** The same in Chinese, where 2分 would read as a bid. @param {number} seconds */
function timeText(seconds) {
  if (seconds < 100) return String(seconds);
  return seconds < 6000 ? `${Math.ceil(seconds / 60)}m` : `${Math.ceil(seconds / 3600)}h`;
}

/**
 * Counts down on the seat to move, and warns its player once near the end. It goes by the server's time, since this device's may be wrong.
 * @param {HTMLElement} felt @param {AbortSignal} signal
 */
export function startClock(felt, signal) {
  let [endsAt, isOwn, deadlineShown, warnedOf] = [0, false, '', ''];
  function tick() {
    const seconds = Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));
    const face = felt.querySelector('.clock');
    if (!face || face.textContent === timeText(seconds)) return;
    face.textContent = timeText(seconds);
    face.classList.toggle('urgent', seconds <= URGENT_SECONDS);
    if (!isOwn || seconds > URGENT_SECONDS || warnedOf === deadlineShown) return;
    warnedOf = deadlineShown;
    playSound('hurry');
  }
  every(250, signal, tick);
  return (/** @type {Api.View} */ { deadline, server_time, turn, you, seats }) => {
    isOwn = turn === you?.seat && !seats[you.seat].auto_play;
    deadlineShown = deadline ?? '';
    if (deadline) endsAt = performance.now() + Date.parse(deadline) - Date.parse(server_time);
    tick();
  };
}
