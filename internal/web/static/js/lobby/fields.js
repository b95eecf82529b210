import { h } from '../lib/dom.js';
import { t, term } from '../lib/i18n.js';
import { saveSettings, settings } from '../lib/storage.js';
import { field, select } from '../lib/widgets.js';
import { me } from '../player/session.js';
import { botAmong, botsFor } from './variants.js';

const CLOCKS = [10, 20, 30, 60, 120];

export function clockSelect() {
  return select('clock', [['', t('noClock')], ...CLOCKS.map((n) => /** @type {[number, string]} */ ([n, t('secondsAMove', { n })]))], 30);
}

export function nameField() {
  if (me && !me.guest) return field(t('yourName'), h('input', { id: 'name', readonly: true, value: me.name }));
  const input = h('input', { id: 'name', maxlength: 64, autocomplete: 'nickname', placeholder: t('optional'), value: settings.name });
  input.addEventListener('input', () => saveSettings({ name: input.value.trim() }));
  return field(t('yourName'), input);
}

/** @param {string} id @param {string[]} bots */
export function botSelect(id, bots) {
  const element = select(id, bots.map((bot) => [bot, term(`bot.${bot}`, bot)]), botAmong(settings.bot, bots), (bot) => saveSettings({ bot }));
  element.ariaLabel = t('botLevel');
  return element;
}

/** Says why some bots are not offered for a game, if so. @param {import('./variants.js').Game} game @param {Api.RulesList} list */
export function drawBotsNote(game, list) {
  const absent = list.bots.filter((bot) => !botsFor(game, list).includes(bot)).map((bot) => term(`bot.${bot}`, bot));
  return absent.length > 0 && h('small', 'bots-note', t('botsAbsent', { bots: absent.join(t('listAnd')) }));
}

/** @param {Api.RulesList} list @returns {[string, string][]} */
export function rulesChoices({ data }) {
  return data.map(({ name }) => [name, t(`rules.${name}`)]);
}
