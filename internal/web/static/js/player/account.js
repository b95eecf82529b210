import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { notify } from '../lib/notices.js';
import { button, field, openDialog, panel, showAgain } from '../lib/widgets.js';
import { drawDevices } from './devices.js';
import { changeMe, depart } from './session.js';
import { accountNameInput, drawForm, passwordInput } from './sign-in.js';

/** @param {Api.Account} player */
function openRename(player) {
  const name = accountNameInput('new-name', player.name ?? '');
  openDialog(t('changeName'), drawForm('save', t('save'), [field(t('accountName'), name, t('changeNameHelp'))], () => changeMe({ name: name.value })));
}

function openNewPassword() {
  const [old, chosen] = [passwordInput('password', 'current'), passwordInput('new-password', 'new')];
  const save = async () => {
    await changeMe({ old_password: old.value, password: chosen.value });
    notify(t('passwordChanged'));
  };
  openDialog(t('changePassword'), drawForm('save', t('save'), [field(t('oldPassword'), old), field(t('newPassword'), chosen, t('passwordHelp'))], save));
}

/** @param {Parameters<typeof depart>[0]} path */
async function leaveFor(path) {
  await depart(path);
  history.replaceState(null, '', '#/me');
  showAgain();
}

function openDelete() {
  openDialog(t('deleteMe'), h('p', '', t('deleteMeHelp')), button(t('deleteForGood'), () => leaveFor('/me'), { id: 'really-delete', class: 'danger' }));
}

/** What only its owner sees of a profile. @param {Api.Account} player @param {AbortSignal} signal */
export async function drawAccount(player, signal) {
  return [
    !player.guest && await drawDevices(signal),
    panel(t('account'), h('div', 'row',
      h('a', { id: 'download', class: 'button', href: 'api/v1/replays/export', download: 'doudizhu-games.jsonl' }, t('downloadGames')),
      ...(player.guest ? [] : [
        button(t('changeName'), () => openRename(player), { id: 'rename' }),
        button(t('changePassword'), openNewPassword, { id: 'change-password' }),
        button(t('signOut'), () => leaveFor('/sessions/current'), { id: 'sign-out' }),
      ]),
      button(t('deleteMe'), openDelete, { id: 'delete-me', class: 'danger' }))),
  ];
}
