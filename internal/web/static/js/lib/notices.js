import { ApiError } from './api.js';
import { byId, h } from './dom.js';
import { sentenceText, t } from './i18n.js';

const MOST_TOASTS = 3;

/** Shows a message for a while. @param {string} text @param {'info' | 'warning' | 'error'} [kind] */
export function notify(text, kind = 'info') {
  const toasts = byId('toasts');
  const toast = h('p', { class: `toast ${kind}`, onclick: () => toast.remove() }, text);
  const others = [...toasts.children].filter((other) => other.textContent !== text);
  toasts.replaceChildren(...others.slice(1 - MOST_TOASTS), toast);
  setTimeout(() => toast.remove(), kind === 'info' ? 3000 : 10_000);
}

/** Whether an error only means that the page has moved on. @param {unknown} error */
export function isAbort(error) {
  return error instanceof DOMException && error.name === 'AbortError';
}

/** Returns what to tell a person. Anything but a failed request is a bug, and is logged too. @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) {
    console.error(error);
    return t('bug');
  }
  if (error.code === 'network') return t('noAnswer');
  if (error.code === 'stale_move') return t('tooLate');
  const text = sentenceText(error.message, error.params);
  return error.field === 'X-API-Key' ? `${text} ${t('keyAdvice')}` : text;
}

/** @param {unknown} error */
export function report(error) {
  if (isAbort(error)) return;
  // Screen readers read nothing outside a modal dialog.
  const dialog = document.querySelector('dialog[open]');
  if (!dialog) return notify(explain(error), 'error');
  dialog.querySelector('.problem')?.remove();
  dialog.appendChild(h('p', { class: 'problem', role: 'alert' }, explain(error))).scrollIntoView({ block: 'nearest' });
}

/** Tells screen readers what sighted people see happen. @param {string} text */
export function announce(text) {
  const log = byId('announcer');
  log.append(h('span', '', `${text} `));
  if (log.children.length > 8) log.firstChild?.remove();
}

/** @param {boolean} connected */
export function showConnection(connected) {
  byId('connection').textContent = connected ? '' : t('reconnecting');
}
