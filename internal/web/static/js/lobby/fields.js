import { h } from '../lib/dom.js';
import { t, term } from '../lib/i18n.js';
import { saveSettings, settings } from '../lib/storage.js';
import { field, select } from '../lib/widgets.js';
import { me } from '../player/session.js';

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
  const element = select(id, bots.map((bot) => [bot, term(`bot.${bot}`, bot)]), settings.bot, (bot) => saveSettings({ bot }));
  element.ariaLabel = t('botLevel');
  return element;
}

/** @param {Api.RulesList} list @returns {[string, string][]} */
export function rulesChoices({ data }) {
  return data.map(({ name }) => [name, t(`rules.${name}`)]);
}

/** @param {Api.HouseRule} rule */
export function ruleName({ name }) {
  return term(`option.${name}`, name);
}

/** @param {Api.Options[string]} value */
export function valueName(value) {
  return term(`value.${value}`, String(value));
}

/** The game, its clock, and the house rules that are not the usual ones. @param {Pick<Api.View, 'rules' | 'options' | 'turn_seconds'>} game @param {Api.RulesList} list */
export function optionsText({ rules, options, turn_seconds }, list) {
  const unusual = list.data.find(({ name }) => name === rules)?.options.filter((rule) => options[rule.name] !== rule.default) ?? [];
  const clock = turn_seconds ? t('secondsAMove', { n: turn_seconds }) : t('noClock');
  return [t(`rules.${rules}`), clock, ...unusual.map((rule) => `${ruleName(rule)}: ${valueName(options[rule.name])}`)].join(' · ');
}
