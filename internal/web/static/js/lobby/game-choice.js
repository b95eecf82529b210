import { rulesIn } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { panel } from '../lib/widgets.js';
import { createHouseRules } from './house-rules.js';
import { isForPeople } from './variants.js';

/** @typedef {Pick<Api.Preset, 'name' | 'title' | 'description' | 'rules'> & {options?: Api.Options}} Offer a classic game has no options */

/**
 * The part of a form that chooses a game by its name, with the single options behind "more".
 * @param {Api.RulesList} list @param {string | null} first the name to begin with
 */
export function createGameChoice(list, first) {
  /** @type {Offer[]} */
  const classics = list.data.map(({ name, seats, hand_size }) => (
    { name, rules: name, title: t(`rules.${name}`), description: t('classicFacts', { seats, cards: hand_size }) }));
  /** @type {Offer} */
  let chosen = [...classics, ...list.presets].find(({ name }) => name === first) ?? classics[0];
  let picked = { ...chosen.options };
  /** @type {ReturnType<typeof createHouseRules>} */
  let houseRules;
  const ruleFields = h('div', 'fields');

  function showRules() {
    houseRules = createHouseRules(rulesIn(list, chosen.rules), picked);
    fill(ruleFields, houseRules.fields);
  }

  /** @param {Offer} offer */
  function choose(offer) {
    // What was picked singly goes along from one classic game to the other.
    if (offer.options || chosen.options) picked = { ...offer.options };
    chosen = offer;
    showRules();
  }

  /** @param {Offer[]} offers */
  const drawOffers = (offers) => h('div', { class: 'offers', role: 'group', 'aria-label': t('game') }, offers.map((offer) => h('label', 'offer',
    h('input', { id: `game-${offer.name}`, type: 'radio', name: 'game', checked: offer === chosen, onchange: () => choose(offer) }),
    h('span', '', h('b', '', offer.title), h('small', '', offer.description)))));

  const more = h('details', { id: 'more-options' }, h('summary', '', t('moreOptions')),
    h('div', 'stack', ruleFields, drawOffers(list.presets.filter((preset) => !isForPeople(preset)))));
  const element = panel(t('game'), drawOffers([...classics, ...list.presets.filter(isForPeople)]), more);
  showRules();
  return { element, read: () => ({ rules: chosen.rules, options: houseRules.read() }) };
}
