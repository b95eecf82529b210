import { h } from '../lib/dom.js';
import { t, term } from '../lib/i18n.js';
import { saveSettings, settings } from '../lib/storage.js';
import { field, select } from '../lib/widgets.js';

export function nameField() {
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

/** The game, its clock, and the house rules that are not the usual ones. @param {Api.View} view @param {Api.RulesList} list */
export function optionsText({ rules, options, turn_seconds }, list) {
  const unusual = list.data.find(({ name }) => name === rules)?.options.filter((rule) => options[rule.name] !== rule.default) ?? [];
  const clock = turn_seconds ? t('secondsAMove', { n: turn_seconds }) : t('noClock');
  return [t(`rules.${rules}`), clock, ...unusual.map((rule) => `${ruleName(rule)}: ${valueName(options[rule.name])}`)].join(' · ');
}

/** The fields that choose which finished games to list or count. @param {Api.RulesList} list */
export function createFilters(list) {
  const label = h('input', { id: 'collection', autocomplete: 'off', maxlength: 255 });
  const labelField = field(t('collectionLabel'), label);
  const scope = select('scope', [['own', t('scope.own')], ['public', t('scope.public')], ['other', t('scope.other')]], 'own', (value) => {
    labelField.hidden = value !== 'other';
  });
  const rules = select('filter-rules', [['', t('bothGames')], ...rulesChoices(list)]);
  const player = h('input', { id: 'filter-player', maxlength: 64, placeholder: t('anybody') });
  labelField.hidden = true;
  return {
    fields: [field(t('scope'), scope), labelField, field(t('game'), rules), field(t('player'), player)],
    /** Returns the query, or null while a collection's label is missing. */
    read() {
      const collection = { own: settings.collection, other: label.value.trim() }[scope.value];
      return collection === '' ? null : { collection, rules: rules.value, player: player.value.trim() };
    },
  };
}
