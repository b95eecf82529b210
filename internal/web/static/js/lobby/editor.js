import { fill, h } from '../lib/dom.js';

/** Past this many lines, drawing each would make typing slow. */
const MOST_LINES = 2000;

/**
 * A text box with numbered lines, any of which can be marked. A copy of the text lies
 * behind it and wraps alike, since a textarea cannot style a line.
 * @param {string} text @param {string} example shown while it is empty
 */
export function createEditor(text, example) {
  const input = h('textarea', { id: 'record', required: true, spellcheck: 'false', autocapitalize: 'off', placeholder: example });
  const behind = h('div', { class: 'lines', 'aria-hidden': 'true' });
  let marked = /** @type {number[]} */ ([]);
  let typing = false;

  function draw() {
    const lines = (input.value || example).split('\n');
    const rest = lines.splice(MOST_LINES);
    fill(behind, lines.map((line, index) => h('div', marked.includes(index + 1) ? 'at-fault' : '', line)), rest.length > 0 && h('div', '', rest.join('\n')));
  }

  input.value = text;
  input.addEventListener('input', (event) => {
    typing = event instanceof InputEvent && event.inputType !== 'insertFromPaste';
    draw();
  });
  draw();
  return {
    input,
    element: h('div', 'editor', h('div', '', behind, input)),
    /** @param {string} other */
    replace(other) {
      input.value = other;
      input.dispatchEvent(new Event('input'));
    },
    /** @param {number[]} lines counted from 1 */
    mark(lines) {
      marked = lines;
      input.setAttribute('aria-invalid', String(lines.length > 0));
      draw();
      // Somebody who is typing must not lose their place.
      if (!typing) behind.querySelector('.at-fault')?.scrollIntoView({ block: 'nearest' });
    },
  };
}
