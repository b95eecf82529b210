import { fill, h } from '../lib/dom.js';
import { capitalized, t } from '../lib/i18n.js';
import { checkField, field, select } from '../lib/widgets.js';
import { ruleHelp, ruleName, ruleText, valueName } from './variants.js';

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
  const note = h('small', { class: 'fixed-by', hidden: true });
  const element = field(ruleName(rule), control, ruleHelp(rule));
  control.after(note);
  return {
    element,
    read: () => rule.values[control.selectedIndex],
    reset: () => (control.value = String(rule.default)),
    /** @param {string | undefined} by the choice that leaves this rule only the value that it has */
    fix(by) {
      control.disabled = Boolean(by);
      fill(note, by && t('fixedBy', { by })).hidden = !by;
    },
  };
}

/** Whether a rule needs another to have a value that it has not. @param {Api.HouseRule} rule @param {Api.HouseRule} other @param {Api.Options} options */
function lacks({ requires }, { name }, options) {
  return name in requires && options[name] !== requires[name];
}

/**
 * A field for each house rule that the server lists for a game. Of two that do not fit together, the first to be chosen switches the other off.
 * @param {Api.Rules} rules @param {Api.Options} picked what the person has chosen, in either game; it is kept up to date
 */
export function createHouseRules(rules, picked) {
  const offered = rules.options.filter((rule) => rule.values.length > 1);
  const controls = offered.map((rule) => ({ rule, ...(rule.type === 'array' ? createChecks : createList)(rule, picked[rule.name]) }));
  const lists = controls.filter((control) => 'fix' in control);
  /** @returns {Api.Options} */
  const read = () => Object.fromEntries(controls.map((control) => [control.rule.name, control.read()]));

  function enforce() {
    const options = read();
    for (const { rule, fix } of lists) {
      const by = offered.find((other) => lacks(rule, other, options) || (rule.name in other.requires && options[other.name] !== other.default));
      fix(by && ruleText(by, options));
    }
  }

  // What was picked in the other game may not fit what was picked in this one.
  for (const { rule, reset } of lists.filter((list) => offered.some((other) => lacks(list.rule, other, read())))) {
    reset();
    delete picked[rule.name];
  }
  for (const control of controls) {
    control.element.addEventListener('change', () => {
      picked[control.rule.name] = control.read();
      enforce();
    });
  }
  enforce();
  return { read, fields: controls.map(({ element }) => element) };
}
