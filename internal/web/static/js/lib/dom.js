/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {string | Record<string, unknown>} Attributes A string is the class. A name such as onclick adds a listener. */

/**
 * Replaces an element's children. Strings become text, never markup.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/** @template {Element} E @param {E} element @param {Attributes} attributes */
export function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(typeof attributes === 'string' ? { class: attributes || null } : attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value === true ? '' : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes), ...children);
}

/** One of the drawings in index.html. @param {string} name */
export function art(name, className = 'icon') {
  return svg('svg', { class: className, 'aria-hidden': 'true' }, svg('use', { href: `#${name}` }));
}

/** An element of index.html. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Sets custom properties, which the security policy allows where it forbids a style attribute.
 * @template {HTMLElement} E @param {E} element @param {Record<string, string | number>} values
 */
export function withVariables(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element only if its inputs have changed, so that focus and animations survive other updates.
 * @param {Element} element @param {unknown} inputs @param {() => Child | Child[]} draw
 */
export function redraw(element, inputs, draw) {
  const key = JSON.stringify([inputs]);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, draw());
}

/** Whether a key belongs to the control that has the focus. A slider and a list keep the focus after a click, so they get no more than they need. @param {KeyboardEvent} event */
function isForControl({ key, target }) {
  const within = (/** @type {string} */ selector) => /** @type {Element} */ (target).closest(selector);
  if (key === 'Enter' || key === ' ') return within('button, a, summary, select, textarea, input:not([type=range])');
  return within('textarea, input:not([type=range], [type=checkbox])') || (['ArrowUp', 'ArrowDown'].includes(key) && within('select'));
}

/**
 * Listens for plain keys while no field or dialog has the keyboard.
 * @param {AbortSignal} signal
 * @param {(key: string, event: KeyboardEvent) => boolean} handle whether it used the key
 */
export function onShortcut(signal, handle) {
  document.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isForControl(event) || document.querySelector('dialog')) return;
    if (handle(event.key.toLowerCase(), event)) event.preventDefault();
  }, { signal });
}
