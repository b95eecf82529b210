import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { explain } from '../lib/notices.js';
import { settings } from '../lib/storage.js';
import { field, guarded, panel, showAgain } from '../lib/widgets.js';
import { signIn, signUp } from './session.js';

/** @param {string} id @param {string} value */
export function accountNameInput(id, value) {
  return h('input', { id, required: true, maxlength: 64, autocomplete: 'username', autocapitalize: 'none', value });
}

/** @param {string} id @param {'new' | 'current'} kind */
export function passwordInput(id, kind) {
  return h('input', { id, type: 'password', required: true, autocomplete: `${kind}-password` });
}

/**
 * A form that shows a refusal in its place, and after a success draws the page again.
 * @param {string} id its button's @param {string} label @param {HTMLElement[]} fields @param {() => Promise<unknown>} work
 */
export function drawForm(id, label, fields, work) {
  const problem = h('p', { class: 'problem', role: 'alert', hidden: true });
  const submit = () => work().then(showAgain, (error) => {
    problem.textContent = explain(error);
    problem.hidden = false;
  });
  return h('form', { class: 'stack', onsubmit: guarded(submit) }, fields, problem, h('button', { id, class: 'primary' }, label));
}

/** The two ways out of being a guest. */
export function drawSignIn() {
  const [newName, newPassword] = [accountNameInput('new-name', settings.name), passwordInput('new-password', 'new')];
  const [name, password] = [accountNameInput('account-name', ''), passwordInput('password', 'current')];
  return h('div', 'columns',
    panel(t('makeAccount'), h('p', 'muted', t('makeAccountHelp')),
      drawForm('sign-up', t('makeAccount'), [field(t('accountName'), newName), field(t('password'), newPassword, t('passwordHelp'))],
        () => signUp({ name: newName.value, password: newPassword.value }))),
    panel(t('signIn'), h('p', 'muted', t('signInHelp')),
      drawForm('sign-in', t('signIn'), [field(t('accountName'), name), field(t('password'), password)],
        () => signIn({ name: name.value, password: password.value }))));
}
