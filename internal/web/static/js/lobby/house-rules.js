import { h } from '../lib/dom.js';
import { capitalized } from '../lib/i18n.js';
import { checkField, field, select } from '../lib/widgets.js';
import { ruleHelp, ruleName, valueName } from './variants.js';

/** A rule that is a list of any of the items in its values. @param {Api.HouseRule} rule @param {unknown} chosen */
export function createChecks(rule, chosen) {
  const boxes = rule.values.flat().map((value) => h('input', { id: `${rule.name}-${value}`, type: 'checkbox', value, checked: Array.isArray(chosen) && chosen.includes(value) }));
  return {
    element: h('fieldset', { id: `option-${rule.name}`, class: 'checks-field' }, h('legend', '', ruleName(rule)),
      h('div', 'row', boxes.map((box) => checkField(capitalized(valueName(rule, [box.value])), box))), h('small', '', ruleHelp(rule))),
    read: () => boxes.filter(({ checked }) => checked).map(({ value }) => value),
  };
}

/** A rule that is one of its values. @param {Api.HouseRule} rule @param {Api.Options[string] | undefined} chosen */
function createList(rule, chosen) {
  const control = select(`option-${rule.name}`, rule.values.map((value) => [value, valueName(rule, value)]), rule.values.find((value) => value === chosen) ?? rule.default);
  return { element: field(ruleName(rule), control, ruleHelp(rule)), read: () => rule.values[control.selectedIndex] };
}

/**
 * A field for each house rule that the server lists for a game. Whether they fit together is for the server to say.
 * @param {Api.Rules} rules @param {Api.Options} picked what the person has chosen, in either game; it is kept up to date
 */
export function createHouseRules(rules, picked) {
  const offered = rules.options.filter((rule) => rule.values.length > 1).map((rule) => {
    const { element, read } = (rule.type === 'array' ? createChecks : createList)(rule, picked[rule.name]);
    element.addEventListener('change', () => (picked[rule.name] = read()));
    return { name: rule.name, element, read };
  });
  return {
    fields: offered.map(({ element }) => element),
    /** @returns {Api.Options} */
    read: () => Object.fromEntries(offered.map(({ name, read }) => [name, read()])),
  };
}
