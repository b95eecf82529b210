import { playerName } from '../cards/moves.js';
import { api } from '../lib/api.js';
import { h, withVariables } from '../lib/dom.js';
import { t, term } from '../lib/i18n.js';
import { announce, notify } from '../lib/notices.js';
import { button, closeDialog, iconButton, openDialog } from '../lib/widgets.js';

const PHRASES = /** @type {const} */ (['hello', 'good_luck', 'hurry', 'well_played', 'oops', 'thanks', 'good_game', 'one_more']);
const SHOWN_MS = 4000;
/** What was said longer ago, while a tab slept, no longer fits the game. */
const STALE_MS = 10_000;

/** @param {string} id the button's @param {() => string} gameId where to say it @param {{token?: string, signal: AbortSignal}} call */
export function sayButton(id, gameId, call) {
  const say = async (/** @type {string} */ phrase) => {
    await api(`/games/${gameId()}/phrases`, { ...call, body: { phrase } });
    closeDialog();
  };
  const choices = () => PHRASES.map((phrase) => button(t(`phrase.${phrase}`), () => say(phrase), { id: `say-${phrase}` }));
  return iconButton('speech', t('say'), () => openDialog(t('say'), h('div', 'phrases', choices())), id);
}

/**
 * Returns a function that takes a game's views, and passes on what has been said since the one before.
 * @param {(seat: Api.Seat, phrase: string) => void} onSaid
 */
function listen(onSaid) {
  /** @type {Api.View | undefined} */
  let before;
  return (/** @type {Api.View} */ view) => {
    for (const seat of before ? view.seats : []) {
      const { said } = seat;
      if (!said || said.at === before?.seats[seat.seat].said?.at || Date.parse(view.server_time) - Date.parse(said.at) > STALE_MS) continue;
      const phrase = term(`phrase.${said.phrase}`, '');
      if (phrase) onSaid(seat, phrase);
    }
    before = view;
  };
}

/** Shows phrases as notices, for when the result covers the seats. */
export function hearAsNotices() {
  return listen((seat, phrase) => notify(t('says', { name: playerName(seat), phrase })));
}

/** Puts a bubble over its seat, and inside the table. @param {HTMLElement} felt @param {HTMLElement} bubble */
function place(felt, bubble) {
  const seat = /** @type {Element} */ (felt.querySelector(`.seat[data-seat="${bubble.dataset.seat}"] .badge`));
  const [badge, table] = [seat.getBoundingClientRect(), felt.getBoundingClientRect()];
  const middle = badge.left + badge.width / 2 - table.left;
  const left = Math.max(4, Math.min(middle - bubble.offsetWidth / 2, table.width - bubble.offsetWidth - 4));
  withVariables(bubble, { left: `${left}px`, top: `${badge.top - table.top - bubble.offsetHeight}px`, tail: `${middle - left}px` });
}

/** Shows phrases in bubbles over the seats. @param {HTMLElement} felt */
export function hearAtSeats(felt) {
  const hear = listen((seat, phrase) => {
    felt.querySelector(`.bubble[data-seat="${seat.seat}"]`)?.remove();
    const bubble = felt.appendChild(h('p', { class: 'bubble', 'data-seat': seat.seat, 'aria-hidden': 'true' }, phrase));
    setTimeout(() => bubble.remove(), SHOWN_MS);
    announce(t('says', { name: playerName(seat), phrase }));
  });
  return (/** @type {Api.View} */ view) => {
    hear(view);
    // Any view may move a seat.
    for (const bubble of felt.querySelectorAll('.bubble')) place(felt, /** @type {HTMLElement} */ (bubble));
  };
}
