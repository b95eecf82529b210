import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { button, openDialog } from '../lib/widgets.js';
import { gameName, presetOf, ruleHelp, ruleText, unusualRules } from '../lobby/variants.js';

/**
 * What tells a table's rules. A wide screen has the game's name on a button in the strip. A narrow one has it
 * printed on the cloth, and the button in the menu. The classic rules need neither.
 * @param {Api.View} view @param {Api.RulesList} list
 */
export function drawTableRules(view, list) {
  const unusual = unusualRules(view, list);
  if (!unusual.length) return {};
  const nameSaysAll = presetOf(view, list) || unusual.every((rule) => rule.name === 'wild' || rule.name === 'shuffle');
  const name = nameSaysAll ? gameName(view, list) : `${gameName(view, list)} · ${t('houseRules')}`;
  const open = () => openDialog(name,
    h('ul', 'table-rules', unusual.map((rule) => h('li', '', h('b', '', ruleText(rule, view.options)), h('small', '', ruleHelp(rule))))));
  return {
    inStrip: button(name, open, { id: 'named-rules', title: t('tableRules') }),
    onCloth: h('p', { id: 'game-name', 'aria-hidden': 'true' }, name),
    inMenu: button(t('tableRules'), open, { id: 'table-rules' }),
  };
}
