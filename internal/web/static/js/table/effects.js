import { h, withVariables } from '../lib/dom.js';
import { t } from '../lib/i18n.js';

/** As long as the animations in effects.css. */
const EFFECT_MS = 1200;
const PIECES = 16;

/** Bursts over the felt for a moment, and takes no click. @param {HTMLElement} felt @param {'bomb' | 'rocket' | 'spring'} kind */
export function showEffect(felt, kind) {
  const pieces = Array.from({ length: PIECES }, (_, index) => withVariables(h('i'), { angle: `${index / PIECES}turn`, reach: 0.6 + 0.2 * (index % 3) }));
  const effect = h('div', { class: `effect ${kind}`, 'aria-hidden': 'true' }, pieces, h('b', '', t(`effect.${kind}`)));
  felt.querySelector('.effect')?.remove();
  felt.append(effect);
  setTimeout(() => effect.remove(), EFFECT_MS);
}
