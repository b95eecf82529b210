import { rulesIn } from '../lib/api.js';
import { t, term } from '../lib/i18n.js';

/** A game and its house rules. A record leaves some of them out at their defaults. @typedef {{rules: Api.RulesName, options?: Api.Options}} Game */

/** Whether a preset is for people, and not for programs that train for a contest. @param {Api.Preset} preset */
export function isForPeople({ name }) {
  return !name.startsWith('botzone');
}

/** @param {Api.RulesList} list @returns {[name: string, title: string][]} */
export function poolChoices(list) {
  return [...list.data, ...list.presets.filter((preset) => preset.has_pool)].map(({ name }) => [name, poolName(name, list)]);
}

/** @param {string} pool @param {Api.RulesList} list */
export function poolName(pool, { presets }) {
  return presets.find(({ name }) => name === pool)?.title ?? term(`rules.${pool}`, pool);
}

/** @param {Api.HouseRule} rule @param {Api.Options} options */
const written = (rule, options) => String(options[rule.name] ?? rule.default);

/** The house rules that differ from the classic game's. @param {Game} game @param {Api.RulesList} list */
export function unusualRules({ rules, options = {} }, list) {
  return rulesIn(list, rules).options.filter((rule) => written(rule, options) !== written(rule, {}));
}

/** The preset that a game's rules are, since a game keeps its options and not their name. @param {Game} game @param {Api.RulesList} list */
export function presetOf({ rules, options = {} }, list) {
  return list.presets.find((preset) => preset.rules === rules && rulesIn(list, rules).options.every((rule) => written(rule, options) === written(rule, preset.options)));
}

/** Its preset's name, or else the classic game's with what changes the cards. @param {Game} game @param {Api.RulesList} list */
export function gameName(game, list) {
  const { wild, shuffle } = game.options ?? {};
  const parts = [t(`rules.${game.rules}`), wild && t('variant.wild'), shuffle === 'clumped' && t('variant.clumped')];
  return presetOf(game, list)?.title ?? parts.filter(Boolean).join(' + ');
}

/** The bots that can play a game. Of the options, only wild cards keep some out. @param {Game} game @param {Api.RulesList} list */
export function botsFor({ options }, list) {
  return (options?.wild && list.presets.find((preset) => preset.options.wild)?.bots) || list.bots;
}

/** The review needs the networks that the strong bot plays by. @param {Game} game @param {Api.RulesList} list */
export function canReview(game, list) {
  return botsFor(game, list).includes('strong');
}

/** The bot that is wanted, or easy where that one cannot play. @param {string} wanted @param {string[]} bots those that can */
export function botAmong(wanted, bots) {
  return bots.includes(wanted) ? wanted : 'easy';
}

/** @param {Api.HouseRule} rule */
export function ruleName({ name }) {
  return term(`option.${name}`, name);
}

/** @param {Api.HouseRule} rule */
export function ruleHelp({ name, description }) {
  return term(`option.${name}.help`, description);
}

/** @param {Api.HouseRule} rule @param {Api.Options[string]} value @returns {string} */
export function valueName(rule, value) {
  if (Array.isArray(value)) return value.map((kind) => term(`kind.${kind}`, kind)).join(t('listComma'));
  if (rule.name === 'max_doublings' && value !== null) return t(value ? 'timesTheBid' : 'justTheBid', { n: 2 ** Number(value) });
  return term(`value.${value}`, String(value));
}

/** @param {Api.HouseRule} rule @param {Api.Options} options */
export function ruleText(rule, options) {
  return t('ruleIs', { rule: ruleName(rule), value: valueName(rule, options[rule.name]) });
}

/** The game, its clock, and the house rules that are not the usual ones. @param {Pick<Api.View, 'rules' | 'options' | 'turn_seconds'>} game @param {Api.RulesList} list */
export function optionsText(game, list) {
  const clock = game.turn_seconds ? t('secondsAMove', { n: game.turn_seconds }) : t('noClock');
  return [gameName(game, list), clock, ...unusualRules(game, list).map((rule) => ruleText(rule, game.options))].join(' · ');
}
