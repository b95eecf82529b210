import { readMoves } from '../cards/moves.js';
import { packOf, shownHands } from '../felt/felt.js';
import { api, rulesNamed } from '../lib/api.js';
import { art, fill, h, onShortcut } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { pin } from '../lib/screen.js';
import { showAgain } from '../lib/widgets.js';
import { drawGrade, drawLabelled, drawVerdict, faultsOf, inPlaceOf, isFault } from '../viewer/grades.js';
import { createLine } from '../viewer/line.js';
import { awaitReview } from '../viewer/review.js';
import { sights } from '../viewer/seat.js';
import { createStage, sceneOf } from '../viewer/stage.js';
import { createAttempt } from './attempt.js';
import { drawSummary, drawTry } from './panels.js';

/** How each lesson has gone so far, for one who comes back to it. @type {Map<string, import('./panels.js').Outcome[]>} */
const lessons = new Map();

/** Each of these takes the place of the one before, so the second half of a double click must not press it. @param {string} label @param {() => void} act @param {Record<string, string>} attributes */
function drawAction(label, act, attributes) {
  return h('button', { type: 'button', onclick: (/** @type {MouseEvent} */ { detail }) => detail < 2 && act(), ...attributes }, label);
}

/**
 * Takes one seat through its faults. Each is tried again with only that seat's cards, and then answered.
 * @type {import('../main.js').Page}
 */
export async function learnPage(root, signal, id, seatText) {
  const seat = Number(seatText);
  /** @type {Api.GameRecord} */
  const record = await api(`/replays/${id}`, { signal });
  const rules = await rulesNamed(record.rules);
  const pack = packOf(rules, record.deal);
  const review = await awaitReview(id, root, signal);
  if (!review) return void root.append(h('p', 'progress', h('a', { id: 'to-review', class: 'button', href: `#/replays/${id}` }, t('toReplay'))));
  const moves = readMoves(record.moves, { ...record, landlord: record.deal.landlord });
  // What the clock or auto-play did for a person is no mistake of theirs.
  const faults = faultsOf(review, seat).filter(({ seq }) => record.seats[seat].bot || (moves[seq].by ?? 'player') === 'player');
  const key = `${id}/${seat}`;
  const outcomes = lessons.get(key) ?? [];
  lessons.set(key, outcomes);
  if (record.seats[seat]) sights.set(id, { open: true, ...sights.get(id), seat });
  if (outcomes.length >= faults.length) {
    const again = () => lessons.delete(key) && showAgain();
    return void fill(root, drawSummary(id, faults.map((verdict, i) => ({ move: moves[verdict.seq], verdict, outcome: outcomes[i] })), pack, again));
  }

  const stage = createStage(id, rules, signal);
  const attempt = createAttempt(rules, seat, tryMove, signal);
  const panel = h('section', { id: 'verdict', class: 'panel' });
  const told = h('div', { class: 'told', 'aria-live': 'polite' });
  const reveal = pin(panel, signal);
  let fault = faults[0];
  /** @type {import('./panels.js').Try | undefined} */
  let tried;
  /** Set once the answer is shown. @type {ReturnType<typeof createLine> | undefined} */
  let line;

  function drawTable() {
    stage.show(fault.seq, (before) => {
      const step = line?.from(before) ?? before;
      stage.felt.show({ ...sceneOf(step, line?.moves ?? moves, { seat, open: false }), hands: shownHands(step, seat) });
      stage.markLine(Boolean(line?.isEntered()));
      attempt.show(step, !line);
      reveal(stage.felt.element);
    });
  }

  /** @param {HTMLElement} action @param {import('../lib/dom.js').Child[]} content */
  function drawPanel(action, ...content) {
    fill(panel, h('header', '', h('a', { id: 'to-review', class: 'button square quiet', href: `#/replays/${id}/${fault.seq}`, 'aria-label': t('review'), title: t('review') }, art('back')),
      h('h1', '', t('mistakeOf', { n: faults.indexOf(fault) + 1, of: faults.length })), action), fill(told, content), line?.element);
  }

  function ask() {
    const made = h('div', 'alternatives', drawLabelled(t('inTheGame'), moves[fault.seq], pack, 'was-made'), h('span', '', drawGrade(fault.grade), ` ${t('findBetter')}`));
    drawPanel(drawAction(t('showAnswer'), () => answer('shown'), { id: 'show-answer', 'aria-keyshortcuts': 'h' }), ...(tried ? [drawTry(tried, false, pack), h('p', '', t('tryOnceMore'))] : [made]));
    drawTable();
    attempt.focus();
  }

  /** @param {import('./panels.js').Outcome} outcome */
  function answer(outcome) {
    outcomes.push(outcome);
    line = createLine(record, fault.line ?? [], pack, drawTable);
    const action = drawAction(t(outcomes.length < faults.length ? 'nextMistake' : 'finishLesson'), next, { id: 'next-mistake', class: 'primary', 'aria-keyshortcuts': 'n' });
    const repeated = tried?.verdict.reason?.text === fault.reason?.text;
    drawPanel(action, tried && drawTry(tried, !repeated, pack), ...drawVerdict(record, moves[fault.seq], fault, pack, t('inTheGame')));
    line.stepBy(1);
  }

  /** @param {import('../table/choices.js').Choice['move']} move */
  async function tryMove(move) {
    const { seq } = fault;
    /** @type {Api.ReviewedMove} */
    const verdict = await api(`/replays/${id}/review/tries`, { body: { seq, move }, signal });
    if (line || seq !== fault.seq) return;
    const first = !tried;
    tried = { move: inPlaceOf({ cards: [], ...move, play: move.play ?? null, seq, seat }, moves[seq], record.options), verdict };
    if (isFault(verdict)) ask();
    else answer(first ? 'first' : 'later');
  }

  function next() {
    if (outcomes.length === faults.length) return showAgain();
    [fault, tried, line] = [faults[outcomes.length], undefined, undefined];
    ask();
  }

  onShortcut(signal, (pressed, { repeat }) => {
    const moved = new Map([['arrowleft', -1], ['arrowup', -1], ['arrowright', 1], ['arrowdown', 1]]).get(pressed);
    if (line && moved) line.stepBy(moved);
    else if (line && pressed === 'n') next();
    else if (!line && pressed === 'h' && !repeat) answer('shown');
    else return false;
    return true;
  });
  stage.felt.strip.append(attempt.counter);
  stage.felt.element.append(...attempt.elements);
  document.body.dataset.screen = 'lesson';
  root.className = 'table learn';
  fill(root, stage.felt.element, panel);
  next();
}
