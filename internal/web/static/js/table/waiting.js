import { playerName } from '../cards/moves.js';
import { api } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { forgetSeat } from '../lib/storage.js';
import { button, guarded, linkBox, showAgain } from '../lib/widgets.js';
import { botSelect, drawBotsNote, nameField } from '../lobby/fields.js';
import { acceptRematch, join } from '../lobby/start.js';
import { botsFor, optionsText } from '../lobby/variants.js';

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * What shows before the deal: the invitation, and a way to join, add bots or leave.
 * @param {Api.View} view @param {Api.RulesList} list @param {{token?: string, signal: AbortSignal}} call
 */
export function drawWaiting(view, list, call) {
  const { id, you } = view;
  const open = view.seats.filter((seat) => seat.open).length;
  const level = botSelect('fill-level', botsFor(view, list));
  const leave = async () => {
    await api(`/games/${id}/leave`, { token: call.token, body: {} });
    forgetSeat(id);
    location.hash = '#/';
  };
  const sit = async () => {
    await join(id);
    showAgain();
  };
  const free = (/** @type {number} */ seat, /** @type {string | undefined} */ bot) => api(`/games/${id}/free-seat`, { ...call, body: { seat, bot } });
  const accepted = you && view.seats[you.seat].ready;
  const asker = you && !accepted && view.seats.find((seat) => seat.ready && !seat.bot);
  const undecided = accepted && view.away_seconds ? view.seats.filter((seat) => !seat.open && !seat.ready) : [];
  return h('section', 'panel overlay waiting',
    h('h2', '', asker ? t('asksForRematch', { name: playerName(asker) }) : open ? t('waitingFor', { n: open }) : t('waitingForRematch')),
    h('p', 'muted', optionsText(view, list)),
    !you && open > 0 && h('form', { class: 'row', onsubmit: guarded(sit) }, nameField(), h('button', { id: 'join', class: 'primary' }, t('join'))),
    you && open > 0 && [h('p', '', t(LOOPBACK.test(location.hostname) ? 'inviteIsLocal' : 'inviteHelp')), linkBox(t('inviteLink'), `#/games/${id}`)],
    undecided.map((seat) => h('div', 'row undecided', h('span', 'name', t('notAccepted', { name: playerName(seat) })),
      button(t('openTheSeat'), () => free(seat.seat, undefined), { id: `free-${seat.seat}` }),
      button(t('seatABot'), () => free(seat.seat, level.value), { id: `bot-${seat.seat}` }))),
    you && h('div', 'row',
      (open > 0 || undecided.length > 0) && level,
      open > 0 && button(t('fillWithBots'), () => api(`/games/${id}/bots`, { ...call, body: { bot: level.value } }), { id: 'fill', class: 'primary' }),
      !accepted && button(t('accept'), () => acceptRematch(view.previous_game_id ?? '', call.token), { id: 'accept', class: 'primary' }),
      button(t('leave'), leave, { id: 'leave' })),
    you && level.parentElement && drawBotsNote(view, list));
}
