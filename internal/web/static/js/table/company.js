import { api } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { button, closeDialog, openDialog } from '../lib/widgets.js';
import { createAbsenceBar } from './absence.js';
import { hearAtSeats, sayButton } from './phrases.js';

/** Whether more than one person sits at a table, or may come to. @param {Api.View} view */
export function hasCompany({ seats }) {
  return seats.filter((seat) => !seat.bot).length > 1;
}

/** @param {string} id @param {{token?: string, signal: AbortSignal}} call */
function confirmLeaving(id, call) {
  const leave = async () => {
    await api(`/games/${id}/leave`, { ...call, body: {} });
    location.hash = '#/';
  };
  openDialog(t('leaveGame'), h('p', '', t('leaveGameHelp')),
    h('div', 'row', button(t('leave'), leave, { id: 'confirm-leave', class: 'primary' }), button(t('stay'), closeDialog)));
}

/**
 * Adds to the felt what a table of several people needs: phrases, a way to leave, and a way on when somebody has.
 * @param {HTMLElement} felt @param {{element: HTMLElement, menu: HTMLElement}} toolbar
 * @param {Api.View} first @param {{token?: string, signal: AbortSignal}} call
 * @returns {(view: Api.View) => void} shows a view
 */
export function addCompany(felt, toolbar, first, call) {
  const hear = hearAtSeats(felt);
  if (!first.you) return hear;
  const absence = createAbsenceBar(first, call);
  const leave = button(t('leaveGame'), () => confirmLeaving(first.id, call), { id: 'leave-game' });
  const say = sayButton('say', () => first.id, call);
  toolbar.element.prepend(say);
  toolbar.menu.append(leave);
  felt.append(absence.element);
  return (view) => {
    say.hidden = !hasCompany(view) || view.phase === 'finished';
    leave.hidden = say.hidden || !view.away_seconds || view.phase === 'waiting';
    absence.show(view);
    hear(view);
  };
}
