import { term } from '../lib/i18n.js';
import { field, select } from '../lib/widgets.js';
import { ruleName, valueName } from './fields.js';

/**
 * A field for each house rule that the server lists for a game.
 * @param {Api.Rules} rules @param {Map<string, string>} picked what the person has chosen, in either game
 */
export function createHouseRules(rules, picked) {
  const offered = rules.options.filter((rule) => rule.values.length > 1);
  const controls = offered.map((rule) => select(`option-${rule.name}`, rule.values.map((value) => [value, valueName(value)]),
    rule.values.find((value) => String(value) === picked.get(rule.name)) ?? rule.default, (value) => {
      picked.set(rule.name, value);
      enforce();
    }));
  /** @returns {Api.Options} */
  const read = () => Object.fromEntries(offered.map((rule, index) => [rule.name, rule.values[controls[index].selectedIndex]]));

  function enforce() {
    const chosen = read();
    offered.forEach((rule, index) => {
      controls[index].disabled = Object.entries(rule.requires).some(([name, value]) => chosen[name] !== value);
      if (!controls[index].disabled) return;
      controls[index].value = String(rule.default);
      picked.delete(rule.name);
    });
  }
  enforce();
  return { read, fields: offered.map((rule, index) => field(ruleName(rule), controls[index], term(`option.${rule.name}.help`, rule.description))) };
}
