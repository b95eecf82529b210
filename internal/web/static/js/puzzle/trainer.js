import { RANK_LETTERS, rankOf } from '../cards/card.js';
import { moveName, moveText } from '../cards/moves.js';
import { api } from '../lib/api.js';
import { fill, h, onShortcut } from '../lib/dom.js';
import { sentenceText, t } from '../lib/i18n.js';
import { announce, report } from '../lib/notices.js';
import { settings } from '../lib/storage.js';
import { pause } from '../lib/timing.js';
import { button, showAgain } from '../lib/widgets.js';
import { createHand } from '../table/hand.js';
import { createTransport } from '../viewer/transport.js';
import { cardsLeft, createBoard, playToBeat, roleOf } from './board.js';

/**
 * The table at which a puzzle is played. The page keeps the moves, and the server judges them all at each turn.
 * @param {Api.Puzzle} puzzle @param {number} decks @param {string} next the route of the next puzzle
 * @param {(attempt: Api.Attempt) => void} onEnd called when an attempt is solved or has failed @param {AbortSignal} signal
 */
export function createTrainer(puzzle, decks, next, onEnd, signal) {
  /** Every seat's moves, as far as they still win. @type {Api.Move[]} */
  let line = [];
  /** What the player may play, while it is their turn. @type {Api.Play[] | null} */
  let plays = null;

  const board = createBoard(puzzle, { decks });
  const hand = createHand(decks, () => (playButton.disabled = !plays || !hand.selection().length), signal);
  const status = h('p', { id: 'puzzle-status', role: 'status' });
  const controls = h('div', 'controls');
  const steps = h('div', 'row line');
  const passButton = button(t('move.pass'), () => move([], null), { id: 'pass', 'aria-keyshortcuts': 'p' });
  const playButton = button(t('move.play'), playSelection, { id: 'play', class: 'primary', 'aria-keyshortcuts': 'Enter' });
  const giveUpButton = button(t('puzzle.giveUp'), showSolution, { id: 'give-up' });
  const nextLink = h('a', { id: 'next-puzzle', class: 'button primary', href: next }, t('puzzle.next'));
  const solutionButton = button(t('puzzle.showSolution'), showSolution, { id: 'show-solution' });
  const element = h('section', { id: 'trainer' }, h('div', 'side', board.others), h('div', 'side', board.own, hand.element, status, controls), steps);

  /** @param {string} state @param {string} text */
  function say(state, text) {
    element.dataset.state = state;
    status.textContent = text;
    if (state !== 'playing') plays = null;
    passButton.disabled = !plays || !playToBeat(puzzle, line);
    playButton.disabled = !plays || !hand.selection().length;
    giveUpButton.disabled = state === 'waiting';
  }

  /** @param {Api.Move[]} moves */
  function show(moves) {
    const cards = cardsLeft(puzzle, moves, 0);
    board.show(moves);
    hand.show([settings.highFirst ? cards.reverse() : cards]);
  }

  /** @param {Api.Move[]} moves @returns {Promise<Api.Attempt>} */
  function send(moves, show_solution = false) {
    const own = moves.filter(({ seat }) => seat === 0).map(({ action, cards }) => ({ action, cards }));
    return api(`/puzzles/${puzzle.id}/attempts`, { body: { moves: own, show_solution }, signal });
  }

  /** Offers to go on from the last move that was right. @param {string} state @param {string} text */
  function offerRetry(state, text) {
    say(state, text);
    fill(controls, button(t('tryAgain'), takeTurn, { id: 'retry' }), solutionButton, nextLink);
  }

  /** @param {unknown} error */
  function interrupted(error) {
    report(error);
    offerRetry('interrupted', '');
  }

  async function takeTurn() {
    const text = t(line.length ? 'puzzle.right' : puzzle.landlord === 0 ? 'puzzle.goalLandlord' : 'puzzle.goalFarmer');
    show(line);
    fill(controls, passButton, playButton, giveUpButton);
    say('waiting', text);
    try {
      const body = { rules: puzzle.rules, hand: cardsLeft(puzzle, line, 0), against: playToBeat(puzzle, line)?.cards };
      const { data } = await api('/hands/plays', { body, signal });
      if (!data.length) {
        say('waiting', t('cannotBeat'));
        await pause(settings.pace, signal);
        return void move([], null);
      }
      plays = data;
      say('playing', text);
      hand.element.focus({ preventScroll: true });
    } catch (error) {
      interrupted(error);
    }
  }

  async function playSelection() {
    const cards = hand.selection();
    const play = plays?.find(({ text }) => text === cards.map((card) => RANK_LETTERS[rankOf(card, decks)]).join(''));
    if (play) return void move(cards, play);
    /** @type {Api.Validation} */
    const { reason, params } = await api('/hands/validate', { body: { rules: puzzle.rules, cards, against: playToBeat(puzzle, line)?.cards }, signal });
    if (plays) say('playing', sentenceText(reason ?? '', params));
  }

  /** @param {number[]} cards @param {Api.Play | null} play */
  async function move(cards, play) {
    /** @type {Api.Move[]} */
    const tried = [...line, { seq: line.length, seat: 0, action: play ? 'play' : 'pass', cards, play }];
    hand.select([]);
    say('waiting', '');
    show(tried);
    try {
      const attempt = await send(tried);
      for (const reply of attempt.replies) {
        await pause(settings.pace / 2, signal);
        tried.push(reply);
        show(tried);
        announce(`${roleOf(puzzle, reply.seat)}: ${moveName(reply)}.`);
      }
      if (attempt.state !== 'failed') line = tried;
      if (attempt.state === 'playing') return void takeTurn();
      onEnd(attempt);
      if (attempt.state === 'failed') return offerRetry('failed', t('puzzle.failed'));
      say('solved', t('puzzle.solved'));
      fill(controls, solutionButton, nextLink);
    } catch (error) {
      interrupted(error);
    }
  }

  async function showSolution() {
    const from = element.dataset.state === 'solved' ? [] : line;
    say('waiting', '');
    const attempt = await send(from, true).catch(interrupted);
    if (!attempt?.solution) return;
    const { solution } = attempt;
    const jumps = solution.map((made, seq) => made.play && h('button', { type: 'button', onclick: () => transport.go(seq + 1) },
      h('span', 'muted', `${roleOf(puzzle, made.seat)} · `), moveText(made, { decks })));
    const transport = createTransport(solution.length, (step) => {
      jumps.forEach((jump, seq) => jump && (jump.ariaCurrent = seq + 1 === step ? 'step' : null));
      show(solution.slice(0, step));
    }, signal);
    onEnd(attempt);
    hand.select([]);
    say('shown', t('puzzle.bestPlay'));
    controls.before(transport.element);
    fill(controls, button(t('puzzle.restart'), showAgain, { id: 'restart' }), nextLink);
    fill(steps, jumps);
    transport.go(from.length + 1);
  }

  onShortcut(signal, (key, event) => {
    const control = key === 'enter' ? playButton : key === 'p' && passButton;
    if (plays && control && !event.repeat) control.click();
    return plays !== null && (Boolean(control) || hand.press(key, event.shiftKey));
  });
  takeTurn();
  return element;
}
