import { art, byId, fill, h, onShortcut } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { iconButton } from '../lib/widgets.js';

const STEP_MS = 900;

/**
 * The buttons, slider and keys that move through a list of steps.
 * @param {number} last @param {(step: number) => void} onStep @param {AbortSignal} signal
 */
export function createTransport(last, onStep, signal) {
  let step = 0;
  let timer = 0;
  const slider = h('input', { id: 'scrub', type: 'range', min: 0, max: last, value: 0, 'aria-label': t('step'), oninput: () => go(slider.valueAsNumber) });
  const position = h('span', { id: 'position' });
  const playButton = iconButton('start', t('autoStep'), toggle, 'auto-step');

  /** @param {number} next */
  function moveTo(next) {
    step = Math.max(0, Math.min(next, last));
    slider.valueAsNumber = step;
    position.textContent = `${step} / ${last}`;
    if (step === last) run(false);
    onStep(step);
  }

  /** @param {boolean} on */
  function run(on) {
    clearInterval(timer);
    timer = on ? setInterval(() => moveTo(step + 1), STEP_MS) : 0;
    if (playButton.ariaPressed !== String(on)) fill(playButton, art(on ? 'pause' : 'start')).ariaPressed = String(on);
  }

  function toggle() {
    run(!timer);
    if (timer) moveTo(step === last ? 0 : step + 1);
  }

  /** @param {number} next */
  function go(next) {
    run(false);
    moveTo(next);
  }

  const actions = { home: () => go(0), arrowleft: () => go(step - 1), arrowright: () => go(step + 1), end: () => go(last), ' ': toggle };
  onShortcut(signal, (key) => {
    const action = new Map(Object.entries(actions)).get(key);
    action?.();
    return Boolean(action);
  });
  // Or Space would press the button again, and one that is then disabled would swallow every key.
  document.addEventListener('click', ({ detail }) => detail && document.activeElement?.matches('main button') && byId('main').focus({ preventScroll: true }), { signal });
  signal.addEventListener('abort', () => run(false));
  const element = h('div', 'transport',
    iconButton('first', t('firstStep'), actions.home, 'first-step'), iconButton('back', t('stepBack'), actions.arrowleft, 'step-back'), playButton,
    iconButton('forward', t('stepForward'), actions.arrowright, 'step-forward'), iconButton('last', t('lastStep'), actions.end, 'last-step'), slider, position);
  return { element, go, step: () => step };
}
