import { art, byId, h } from './dom.js';
import { t } from './i18n.js';
import { notify, report } from './notices.js';
/** @import { Child } from './dom.js' */

/** Wraps a handler so that it never runs twice at once, and a failure shows a message. @param {() => unknown} work */
export function guarded(work) {
  let busy = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    const control = /** @type {Element} */ (event.currentTarget);
    busy = true;
    control.setAttribute('aria-busy', 'true');
    try {
      await work();
    } catch (error) {
      report(error);
    } finally {
      busy = false;
      control.removeAttribute('aria-busy');
    }
  };
}

/** @param {Child | Child[]} label @param {() => unknown} action @param {Record<string, unknown>} [attributes] */
export function button(label, action, attributes = {}) {
  return h('button', { type: 'button', onclick: guarded(action), ...attributes }, label);
}

/** @param {string} drawing @param {string} label @param {() => unknown} action @param {string} id */
export function iconButton(drawing, label, action, id) {
  return button(art(drawing), action, { id, class: 'square', 'aria-label': label, title: label });
}

/** @param {string} label @param {HTMLElement} control @param {string} [help] */
export function field(label, control, help) {
  return h('label', 'field', h('span', '', label), control, help && h('small', '', help));
}

/**
 * @param {string} id
 * @param {[value: unknown, label: string][]} choices
 * @param {unknown} [chosen]
 * @param {(value: string) => void} [onChange]
 */
export function select(id, choices, chosen, onChange) {
  const options = choices.map(([value, label]) => h('option', { value: String(value), selected: String(value) === String(chosen) }, label));
  const element = h('select', { id }, options);
  element.addEventListener('change', () => onChange?.(element.value));
  return element;
}

/** @type {Map<string, string>} */
const keptValues = new Map();

/** Makes a filter start with what it last held, for one who comes back to its screen. @template {HTMLInputElement | HTMLSelectElement} E @param {string} screen @param {E} control */
export function kept(screen, control) {
  const key = `${screen} ${control.id}`;
  const [usual, last] = [control.value, keptValues.get(key)];
  control.value = last ?? usual;
  // A list may have lost that choice.
  if (control.value !== last) control.value = usual;
  for (const type of ['input', 'change']) control.addEventListener(type, () => keptValues.set(key, control.value));
  return control;
}

export function forgetFilters() {
  keptValues.clear();
}

/** @param {string} label @param {HTMLInputElement} box */
export function checkField(label, box) {
  return h('label', 'check', box, label);
}

/** @param {string} title @param {...(Child | Child[])} content */
export function panel(title, ...content) {
  return h('section', 'panel', h('h2', '', title), ...content);
}

let closeOpenDialog = () => {};

export function closeDialog() {
  closeOpenDialog();
}

/**
 * Opens a dialog in place of any other. It goes when it is closed or the page changes.
 * The modal part is done by hand, since to iOS 15 a dialog is an element like any other.
 * @param {string} title @param {...(Child | Child[])} content @returns {HTMLElement}
 */
export function openDialog(title, ...content) {
  closeDialog();
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  const behind = [byId('header'), byId('main')];
  const open = new AbortController();
  const close = button('×', closeDialog, { class: 'square quiet close', 'aria-label': t('close') });
  // eslint-disable-next-line browsers/script
  const dialog = h('dialog', { open: true, role: 'dialog', tabindex: -1, 'aria-modal': 'true', 'aria-label': title }, h('header', '', h('h2', '', title), close), ...content);
  const backdrop = document.body.appendChild(h('div', 'backdrop', dialog));
  closeOpenDialog = () => {
    closeOpenDialog = () => {};
    open.abort();
    backdrop.remove();
    behind.forEach((part) => part.removeAttribute('inert'));
    opener?.focus({ preventScroll: true });
  };
  addEventListener('keydown', (event) => event.key === 'Escape' && closeDialog(), { signal: open.signal });
  behind.forEach((part) => part.setAttribute('inert', ''));
  close.focus();
  return dialog;
}

/** A text that can be read, selected and copied. @param {string} label @param {string} text */
export function copyBox(label, text) {
  const input = h('input', { id: 'link', readonly: true, 'aria-label': label, value: text });
  const copy = () => {
    input.select();
    // The clipboard API is missing on plain http, where the older command still works.
    notify(t(document.execCommand('copy') ? 'copied' : 'copyYourself'));
  };
  return h('div', 'link-box', input, button(t('copy'), copy));
}

/** @param {string} label @param {string} route */
export function linkBox(label, route) {
  return copyBox(label, new URL(route, location.href).href);
}

/**
 * Loads the further pages of a list, and goes when there are none.
 * @template T @param {Api.List<T>} page the first @param {(cursor: string | null) => Promise<Api.List<T>>} load @param {(item: T) => void} append
 */
export function moreButton(page, load, append) {
  const more = button(t('more'), async () => {
    page = await load(page.next_cursor);
    page.data.forEach(append);
    more.hidden = !page.next_cursor;
  }, { id: 'more', hidden: !page.next_cursor });
  return more;
}

/** Draws the screen again from the start. */
export function showAgain() {
  dispatchEvent(new HashChangeEvent('hashchange'));
}
