import { RANK_LETTERS, rankOf } from '../cards/card.js';
import { ApiError, api, loadRules, rulesNamed, withQuery } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { signed, t, term } from '../lib/i18n.js';
import { explain } from '../lib/notices.js';
import { field, linkBox, panel, select } from '../lib/widgets.js';
import { me } from '../player/session.js';
import { puzzleWords } from '../words/puzzles.js';
import { drawPuzzleRating } from './rating.js';
import { createTrainer } from './trainer.js';

const THEMES = Object.keys(puzzleWords).filter((key) => key.startsWith('theme.')).map((key) => key.slice('theme.'.length));

/** @typedef {{rules: string | null, theme: string | null}} Filter */

/** @param {string} theme */
const themeName = (theme) => term(`theme.${theme}`, theme);

/** The choice of the next puzzle. @param {Filter} filter @param {Api.RulesList} list */
function drawChooser(filter, list) {
  const choose = (/** @type {Partial<Filter>} */ change) => (location.hash = withQuery('#/puzzles', { ...filter, ...change }));
  /** @type {[string, string][]} */
  const games = list.data.map(({ name }) => [name, t(`rules.${name}`)]);
  /** @type {[string, string][]} */
  const themes = THEMES.map((theme) => [theme, themeName(theme)]);
  return panel(t('puzzle.more'),
    h('div', 'fields',
      field(t('game'), select('puzzle-rules', [['', t('bothGames')], ...games], filter.rules, (rules) => choose({ rules }))),
      field(t('puzzle.theme'), select('puzzle-theme', [['', t('puzzle.anyTheme')], ...themes], filter.theme, (theme) => choose({ theme })))),
    h('h3', '', t('puzzle.daily')),
    h('div', 'row', games.map(([name, label]) => h('a', { id: `daily-${name}`, class: 'button', href: `#/puzzles/daily?rules=${name}` }, label))),
    h('a', { class: 'button quiet', href: '#/endgames' }, t('puzzle.ownEnding')));
}

/** The themes and the solver would give the answer away, so they wait for an attempt to end. @param {Api.Puzzle} puzzle @param {number} decks */
function drawAnswers({ rules, hands, landlord, themes }, decks) {
  const texts = hands.map((hand) => ['hand', hand.map((card) => RANK_LETTERS[rankOf(card, decks)]).join('')]);
  const position = new URLSearchParams([['rules', rules], ...texts, ['landlord', String(landlord)]]);
  return [
    ...themes.map((theme) => h('a', { class: 'button theme', href: withQuery('#/puzzles', { rules, theme }) }, themeName(theme))),
    h('a', { id: 'in-solver', class: 'button quiet', href: `#/endgames?${position}` }, t('puzzle.inSolver')),
  ];
}

/** @param {Api.Rating} rating @param {Api.FirstAttempt | null} first */
function drawStanding(rating, first) {
  const note = first ? t(first.solved ? 'puzzle.firstSolved' : 'puzzle.firstFailed', { change: signed(first.change) }) : t('puzzle.firstCounts');
  return [h('h2', '', t('puzzle.ownRating')), drawPuzzleRating(rating), h('p', { id: 'first-attempt', class: 'muted' }, note)];
}

/**
 * One puzzle: the next that fits the query, the day's, or the one with an id.
 * @type {import('../main.js').Page}
 */
export async function puzzlePage(root, signal, which = 'next', query = '') {
  const given = new URLSearchParams(query);
  const filter = { rules: given.get('rules'), theme: given.get('theme') };
  const chooser = drawChooser(filter, await loadRules());
  /** @type {Api.Puzzle} */
  let puzzle;
  try {
    puzzle = await api(withQuery(`/puzzles/${which}`, which === 'next' ? filter : { rules: which === 'daily' ? filter.rules : null }), { signal });
  } catch (error) {
    if (!(error instanceof ApiError && error.lasting)) throw error;
    return void fill(root, h('div', 'stack narrow', h('h1', '', t('puzzles')), h('p', { class: 'problem', role: 'alert' }, explain(error)), chooser));
  }
  const { decks } = await rulesNamed(puzzle.rules);
  // A reload, or going back, must not draw another.
  if (which === 'next') history.replaceState(null, '', withQuery(`#/puzzles/${puzzle.id}`, filter));

  const standing = h('section', { class: 'panel', hidden: !me }, me && drawStanding(me.puzzle_rating, puzzle.first_attempt));
  const answers = h('div', { id: 'puzzle-themes', class: 'row' });
  const trainer = createTrainer(puzzle, decks, withQuery('#/puzzles', filter), ({ player_rating, first_attempt }) => {
    fill(answers, drawAnswers(puzzle, decks));
    if (!me || !player_rating) return;
    me.puzzle_rating = player_rating;
    fill(standing, drawStanding(player_rating, first_attempt));
  }, signal);
  const facts = [
    t(`rules.${puzzle.rules}`), t('puzzle.rating', { rating: puzzle.rating }), puzzle.attempts > 0 && t('puzzle.tally', { solved: puzzle.solved, n: puzzle.attempts }),
  ];
  fill(root, h('div', 'puzzle', h('h1', 'unseen', t('puzzles')), trainer, h('div', 'stack', standing,
    panel(t(which === 'daily' ? 'puzzle.daily' : 'puzzle.about'), h('p', 'muted', facts.filter(Boolean).join(' · ')), answers, linkBox(t('puzzle.link'), `#/puzzles/${puzzle.id}`)),
    chooser)));
}
