import { RANK_LETTERS, SMALL_JOKER, drawFan } from '../cards/card.js';
import { loadRules } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { capitalized, t } from '../lib/i18n.js';
import { button, openDialog } from '../lib/widgets.js';

/** @type {Partial<Record<Api.Kind, string>>} */
const COMMON = { single: '9', pair: '99', triple: '999', straight: '34567', pair_chain: '556677', triple_chain: '333444', triple_pair: '99944', airplane_pairs: '33344477JJ' };
/** An example of every kind of play that a game has. @type {Record<Api.RulesName, typeof COMMON>} */
const EXAMPLES = {
  'one-deck': { ...COMMON, triple_single: '9994', airplane_singles: '3334447J', four_singles: '333359', four_pairs: '33335599', bomb: '7777', rocket: 'BR' },
  'two-deck': { ...COMMON, bomb: '77777', rocket: 'BBRR' },
};

/** Cards of those ranks, in changing suits. @param {string} ranks @param {number} decks */
function cardsOf(ranks, decks) {
  return [...ranks].map((letter, place) => {
    const rank = RANK_LETTERS.indexOf(letter);
    return rank < SMALL_JOKER ? 4 * decks * rank + (place % 4) * decks + (Math.floor(place / 4) % decks) : (52 + rank - SMALL_JOKER) * decks + (place % decks);
  });
}

/** @param {Api.Rules} rules */
function drawRules({ name, decks, seats, hand_size, kitty_size }) {
  const facts = { farmers: seats - 1, cards: hand_size, kitty: kitty_size };
  const steps = /** @type {const} */ ([['guide.bid', 'guide.bid.text'], ['guide.play', 'guide.play.text'], ['guide.score', `guide.score.${name}`]]);
  return [
    h('div', 'guide-steps', steps.map(([title, text]) => h('p', '', h('b', '', t(title)), ' ', t(text, facts)))),
    h('ul', 'guide-plays', Object.entries(EXAMPLES[name]).map(([kind, ranks]) => h('li', { 'data-kind': kind },
      drawFan(cardsOf(ranks, decks), decks), h('span', '', capitalized(t(`kind.${/** @type {Api.Kind} */ (kind)}`)))))),
  ];
}

/** Opens the rules on one screen. @param {Api.RulesName} first the game to begin with */
export async function openGuide(first) {
  const { data } = await loadRules();
  const body = h('div', 'guide-body');
  const tabs = data.map((rules) => button(t(`rules.${rules.name}`), () => show(rules.name), { id: `guide-${rules.name}` }));
  function show(/** @type {Api.RulesName} */ name) {
    data.forEach((rules, index) => {
      tabs[index].ariaPressed = String(rules.name === name);
      if (rules.name === name) fill(body, drawRules(rules));
    });
  }
  show(first);
  const dialog = openDialog(t('guide'), body);
  dialog.classList.add('guide');
  dialog.querySelector('h2')?.after(...tabs);
}
