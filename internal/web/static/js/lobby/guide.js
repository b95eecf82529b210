import { RANK_LETTERS, SMALL_JOKER, drawFan } from '../cards/card.js';
import { drawPlay } from '../cards/moves.js';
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
      drawFan(cardsOf(ranks, decks), { decks }), h('span', '', capitalized(t(`kind.${/** @type {Api.Kind} */ (kind)}`)))))),
  ];
}

const TEN = RANK_LETTERS.indexOf('T');
/** With tens wild: a label, the cards, and their reading. @type {[import('../lib/i18n.js').Key, string, Api.Play][]} */
const WILD_EXAMPLES = [
  ['kind.straight', '4567T', { kind: 'straight', type: 1, rank: 1, chain: 5, size: 5, text: '45678' }],
  ['bomb.soft', 'AAAT', { kind: 'bomb', type: 5, rank: 11, chain: 1, size: 4, text: 'AAAA', grade: 'soft' }],
  ['bomb.hard', '3333', { kind: 'bomb', type: 5, rank: 0, chain: 1, size: 4, text: '3333', grade: 'hard' }],
  ['bomb.pure', 'TTTT', { kind: 'bomb', type: 5, rank: TEN, chain: 1, size: 4, text: 'TTTT', grade: 'pure' }],
];

function drawVariants() {
  const topics = /** @type {const} */ (['wild', 'grades', 'clumped', 'showing', 'ceiling']);
  return [
    h('div', 'guide-steps wide', topics.map((topic) => h('p', '', h('b', '', t(`guide.${topic}`)), ' ', t(`guide.${topic}.text`)))),
    h('ul', 'guide-plays wide', WILD_EXAMPLES.map(([label, ranks, play]) => h('li', { 'data-reading': play.text },
      drawPlay(cardsOf(ranks, 1), play, { decks: 1, wild: TEN }), h('span', '', capitalized(t(label)))))),
  ];
}

/** Opens the rules on one screen. @param {Api.RulesName | 'variants'} first the tab to begin with */
export async function openGuide(first) {
  const { data } = await loadRules();
  const body = h('div', 'guide-body');
  const pages = [
    ...data.map((rules) => ({ name: rules.name, title: t(`rules.${rules.name}`), draw: () => drawRules(rules) })),
    { name: 'variants', title: t('guide.variants'), draw: drawVariants },
  ];
  const tabs = pages.map(({ name, title }) => button(title, () => show(name), { id: `guide-${name}` }));
  function show(/** @type {string} */ shown) {
    pages.forEach(({ name, draw }, index) => {
      tabs[index].ariaPressed = String(name === shown);
      if (name === shown) fill(body, draw());
    });
  }
  show(first);
  const dialog = openDialog(t('guide'), body);
  dialog.classList.add('guide');
  dialog.querySelector('h2')?.after(...tabs);
}
