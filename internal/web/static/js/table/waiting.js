import { api } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { forgetSeat } from '../lib/storage.js';
import { button, guarded, linkBox } from '../lib/widgets.js';
import { botSelect, nameField, optionsText } from '../lobby/fields.js';
import { acceptRematch, join } from '../lobby/start.js';

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * What shows before the deal: the invitation, and a way to join, add bots or leave.
 * @param {Api.View} view @param {Api.RulesList} list @param {{token?: string, signal: AbortSignal}} call
 */
export function drawWaiting(view, list, call) {
  const { id, you } = view;
  const open = view.seats.filter((seat) => seat.open).length;
  const level = botSelect('fill-level', list.bots);
  const leave = async () => {
    await api(`/games/${id}/leave`, { token: call.token, body: {} });
    forgetSeat(id);
    location.hash = '#/';
  };
  const sit = async () => {
    await join(id);
    dispatchEvent(new HashChangeEvent('hashchange'));
  };
  return h('section', 'panel overlay waiting',
    h('h2', '', open ? t('waitingFor', { n: open }) : t('waitingForRematch')),
    h('p', 'muted', optionsText(view, list)),
    !you && open > 0 && h('form', { class: 'row', onsubmit: guarded(sit) }, nameField(), h('button', { id: 'join', class: 'primary' }, t('join'))),
    you && open > 0 && [h('p', '', t(LOOPBACK.test(location.hostname) ? 'inviteIsLocal' : 'inviteHelp')), linkBox(t('inviteLink'), `#/games/${id}`)],
    you && h('div', 'row',
      open > 0 && [level, button(t('fillWithBots'), () => api(`/games/${id}/bots`, { ...call, body: { bot: level.value } }), { id: 'fill', class: 'primary' })],
      !view.seats[you.seat].ready && button(t('accept'), () => acceptRematch(view.previous_game_id ?? '', call.token), { class: 'primary' }),
      button(t('leave'), leave, { id: 'leave' })));
}
