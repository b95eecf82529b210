import { SMALL_JOKER, drawWildMark, rankName, rankSign } from '../cards/card.js';
import { api } from '../lib/api.js';
import { h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { saveSettings, settings } from '../lib/storage.js';
import { button } from '../lib/widgets.js';

/** @param {number[]} unseen @param {number | null} wild the wild rank */
export function drawCounter(unseen, wild) {
  /** @param {number} rank */
  function heading(rank) {
    if (rank === wild) return h('th', { scope: 'col', class: 'wild', 'aria-label': t('wildCard', { rank: rankName(rank) }) }, rankSign(rank), drawWildMark());
    return h('th', { scope: 'col', class: rank > SMALL_JOKER && 'red', 'aria-label': rankName(rank) }, rankSign(rank));
  }
  return h('table', { 'aria-label': t('counterHelp'), title: t('counterHelp') },
    h('tr', '', unseen.map((_, rank) => heading(rank))),
    h('tr', '', unseen.map((count) => h('td', count ? (count >= 4 ? 'many' : '') : 'none', count))));
}

/**
 * A seat's switches, and the card counter that one of them shows.
 * @param {string} id the game @param {{token?: string, signal: AbortSignal}} call @param {() => void} onChange
 */
export function createTools(id, call, onChange) {
  /** @type {Api.View} */
  let view;
  const counter = h('div', { id: 'counter' });
  const isAutomatic = () => Boolean(view.you && view.seats[view.you.seat].auto_play);
  const autoPlay = button(t('autoPlay'), () => api(`/games/${id}/auto-play`, { ...call, body: { on: !isAutomatic() } }), { id: 'auto-play', title: t('autoPlayHelp') });
  const switches = /** @type {const} */ (['highFirst', 'grouped', 'counter', 'autoPass']).map((name) => {
    const control = button(t(`tool.${name}`), () => {
      saveSettings({ [name]: !settings[name] });
      control.ariaPressed = String(settings[name]);
      show(view);
      onChange();
    }, { id: `tool-${name}`, title: t(`tool.${name}.help`), 'aria-pressed': String(settings[name]) });
    return control;
  });

  /** @param {Api.View} next */
  function show(next) {
    view = next;
    autoPlay.ariaPressed = String(isAutomatic());
    autoPlay.disabled = view.phase === 'waiting' || view.phase === 'finished';
    const unseen = settings.counter && view.phase !== 'waiting' && view.you?.unseen;
    redraw(counter, [unseen, view.wild_rank], () => unseen && drawCounter(unseen, view.wild_rank));
  }
  return { counter, buttons: [...switches, autoPlay], show };
}
