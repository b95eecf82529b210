import { api, create } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { dayText, t } from '../lib/i18n.js';
import { button, copyBox, field, guarded, openDialog, panel } from '../lib/widgets.js';

/** @param {() => Promise<void>} onMade */
function openNewToken(onMade) {
  const label = h('input', { id: 'token-label', maxlength: 64, placeholder: t('optional') });
  const make = async () => {
    const { token } = await create('/me/tokens', { label: label.value });
    form.replaceWith(h('div', 'stack', h('p', '', t('tokenShownOnce')), copyBox(t('token'), token)));
    await onMade();
  };
  const form = h('form', { class: 'stack', onsubmit: guarded(make) },
    field(t('tokenLabel'), label, t('tokenHelp')), h('button', { id: 'make-token', class: 'primary' }, t('newToken')));
  openDialog(t('newToken'), form);
}

/** The account's sessions and tokens, each of which can be ended. @param {AbortSignal} signal */
export async function drawDevices(signal) {
  const list = h('ul', { id: 'devices', class: 'games' });
  /** @param {Api.Session} session */
  const drawSession = ({ id, label, current, used_at, expires_at }) => h('li', 'game',
    h('span', 'about', h('b', '', h('bdi', '', label ?? t('unnamed'))),
      h('small', '', [!expires_at && t('token'), t('lastUsed', { day: dayText(used_at) })].filter(Boolean).join(' · '))),
    current ? h('span', 'tag', t('thisDevice')) : button(t('endSession'), () => api(`/sessions/${id}`, { method: 'DELETE' }).then(load)));
  async function load() {
    fill(list, (await api('/sessions', { signal })).data.map(drawSession));
  }
  await load();
  return panel(t('devices'), list, h('div', 'row', button(t('newToken'), () => openNewToken(load), { id: 'new-token' })));
}
