import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { playSound } from '../lib/sound.js';
import { saveSettings, settings } from '../lib/storage.js';
import { button, iconButton } from '../lib/widgets.js';
import { openGuide } from '../lobby/guide.js';

function createMute() {
  const mute = iconButton('speaker', t('mute'), () => {
    saveSettings({ muted: !settings.muted });
    show();
    // Once this click has reached the window, and woken the sound.
    setTimeout(() => playSound('raise'), 100);
  }, 'mute');
  function show() {
    mute.ariaPressed = String(settings.muted);
    mute.querySelector('use')?.setAttribute('href', settings.muted ? '#speaker-off' : '#speaker');
  }
  show();
  return mute;
}

/**
 * The table's buttons. On a phone only those with a picture stay in sight, and those with words fold into a menu.
 * @param {Api.View} game @param {(HTMLElement | undefined)[]} worded @param {AbortSignal} signal
 */
export function createToolbar({ rules, options }, worded, signal) {
  const menu = h('div', { id: 'tool-menu' }, button(t('guide'), () => openGuide(options.wild ? 'variants' : rules), { id: 'guide' }), worded);
  const more = iconButton('dots', t('moreTools'), () => (more.ariaExpanded = String(more.ariaExpanded !== 'true')), 'more-tools');
  const fold = () => (more.ariaExpanded = 'false');
  fold();
  // iOS sends no click for a touch on the bare felt.
  addEventListener('pointerdown', ({ target }) => [more, menu].some((part) => part.contains(/** @type {Node} */ (target))) || fold(), { signal });
  addEventListener('keydown', ({ key }) => key === 'Escape' && fold(), { signal });
  menu.addEventListener('click', fold);
  return { element: h('div', 'tools', createMute(), more, menu), menu };
}
