import { wildsApart } from '../cards/card.js';
import { packOf } from '../felt/felt.js';
import { api } from '../lib/api.js';
import { h, onShortcut, redraw } from '../lib/dom.js';
import { percent, sentenceText, t } from '../lib/i18n.js';
import { report } from '../lib/notices.js';
import { settings } from '../lib/storage.js';
import { pause } from '../lib/timing.js';
import { button } from '../lib/widgets.js';
import { createAdviser, legalPlay } from './adviser.js';
import { choicesFor, classOf, promptFor } from './choices.js';
import { createHand } from './hand.js';
import { askForReading } from './readings.js';
/** @import { Choice } from './choices.js' */

/** The buttons rest this long after a move, or a double tap could reach the next turn against quick bots. */
const REST_MS = 300;
const AUTO_PASS_MS = 600;

/**
 * What a seated player acts with: the hand, the buttons, and the line that names the selection.
 * @param {Api.Rules} rules @param {{token?: string, signal: AbortSignal}} call
 */
export function createPlayer(rules, call) {
  /** @type {Api.View} */
  let view;
  /** @type {Choice[]} */
  let choices = [];
  /** @type {{all: Api.Hint[], at: number, shown: boolean} | null} */
  let hints = null;
  /** What the hint on show advises, if that is not to play cards. @type {Choice | undefined} */
  let hinted;
  /** @type {number[][]} */
  let groups = [];
  /** What the selection may be played as. @type {Api.Play[]} */
  let readings = [];
  let withdrawQuestion = () => {};
  let [sending, movedAt, autoPassedAt] = [false, -1, -1];

  const adviser = createAdviser(rules, call, draw);
  const hand = createHand(rules.decks, () => {
    if (hints) hints.shown = false;
    adviser.retry();
    draw();
  }, call.signal);
  const status = h('div', { id: 'status', role: 'status' });
  const controls = h('div', 'controls');
  const hintButton = button(t('hint'), nextHint, { id: 'hint', 'aria-keyshortcuts': 'h' });
  const clearButton = button(t('clear'), hand.clear, { id: 'clear', 'aria-keyshortcuts': 'Escape' });
  const myTurn = () => view.turn === view.you?.seat && view.seq !== movedAt;

  /** @param {string} id */
  function choose(id) {
    const choice = choices.find((offered) => offered.id === id);
    if (!choice?.enabled || sending) return;
    const { move } = choice;
    if (move.cards && readings.length > 1) withdrawQuestion = askForReading(move.cards, readings, packOf(rules, view), (play) => send({ ...move, play }));
    else send({ ...move, play: move.cards && readings[0] });
  }

  /** @param {Choice['move']} move */
  async function send(move) {
    const { seq } = view;
    const rest = pause(REST_MS);
    sending = true;
    // Not on the answer, which may come after the person has begun to choose their next play.
    if (move.action !== 'play') hand.select([]);
    draw();
    try {
      await api(`/games/${view.id}/moves`, { ...call, body: { ...move, seq } });
      movedAt = seq;
    } catch (error) {
      report(error);
    }
    await rest;
    sending = false;
    draw();
  }

  async function nextHint() {
    // Enter then makes the move, where on the button it would ask again.
    hand.element.focus({ preventScroll: true });
    const { seq } = view;
    const all = hints?.all ?? (await api(`/games/${view.id}/hint`, call)).data;
    if (view.seq !== seq || !all.length) return;
    hints = { all, at: ((hints?.at ?? -1) + 1) % all.length, shown: true };
    hand.select(all[hints.at].cards);
    draw();
  }

  function drawHand() {
    const cards = view.you?.hand ?? [];
    const sorted = wildsApart(cards, packOf(rules, view));
    // Until the new split comes, the old one without the played cards keeps the hand from jumping.
    const kept = groups.map((group) => group.filter((card) => cards.includes(card)));
    const meanwhile = kept.flat().length === cards.length ? kept : sorted;
    groups = settings.grouped && cards.length ? (adviser.groups(view, cards) ?? meanwhile) : sorted;
    hand.show(settings.highFirst ? groups.map((group) => [...group].reverse()).reverse() : groups, view.wild_rank);
  }

  /** @param {string | undefined} suggested the id of the button to point at */
  function drawControls(suggested) {
    redraw(controls, choices.map((choice) => choice.label), () => {
      const buttons = choices.map((choice) => h('button', {
        id: choice.id, type: 'button', class: classOf(choice), 'aria-keyshortcuts': choice.key,
        onclick: (/** @type {MouseEvent} */ event) => event.detail < 2 && choose(choice.id),
      }, choice.label));
      return buttons.length && view.hints ? [buttons[0], hintButton, ...buttons.slice(1)] : buttons;
    });
    controls.classList.toggle('crowded', controls.children.length > 3);
    controls.parentElement?.classList.toggle('choosing', choices.length > 0);
    for (const { id, enabled } of choices) {
      const control = /** @type {HTMLButtonElement} */ (controls.querySelector(`#${id}`));
      control.disabled = !enabled || sending;
      control.classList.toggle('suggested', id === suggested);
    }
  }

  function draw() {
    if (call.signal.aborted) return;
    drawHand();
    const cards = hand.selection();
    const playing = view.phase === 'playing';
    const stuck = myTurn() && playing && adviser.mustPass(view);
    const hint = hints?.shown && myTurn() ? hints.all[hints.at] : undefined;
    const verdict = hint?.play ? legalPlay([hint.play]) : playing && cards.length ? adviser.judge(view, cards) : undefined;
    readings = verdict?.readings ?? [];
    clearButton.hidden = !cards.length;
    choices = myTurn() ? choicesFor(view, verdict?.legal ? cards : []) : [];
    drawControls(stuck ? 'pass' : hint && (hint.action === 'bid' ? `bid-${hint.bid}` : hint.action));

    hinted = hint && !hint.play ? choices.find(({ move }) => move.action === hint.action && move.bid === hint.bid) : undefined;
    const prompt = myTurn() && !(playing && cards.length) && (stuck ? t('cannotBeat') : promptFor(view));
    const headline = hinted?.label || verdict?.text || prompt || '';
    const chance = hint && hint.win_chance !== null ? ` ${t('winChance', { chance: percent(hint.win_chance) })}` : '';
    const note = hint && hints && `${hints.at + 1}/${hints.all.length} · ${sentenceText(hint.reason.text, hint.reason.params)}${chance}`;
    status.className = verdict ? (verdict.legal ? 'legal' : 'illegal') : '';
    redraw(status, [headline, note], () => h('p', '', headline && h('b', '', headline), note && h('span', '', ` ${note}`)));

    if (stuck && settings.autoPass && !sending && autoPassedAt !== view.seq) {
      autoPassedAt = view.seq;
      setTimeout(() => view.seq === autoPassedAt && choose('pass'), AUTO_PASS_MS);
    }
  }

  onShortcut(call.signal, (key, event) => {
    if (!view.you?.hand.length || view.result) return false;
    const choice = (key === 'enter' && hinted) || choices.find((offered) => offered.key === key);
    if (choice && !event.repeat) choose(choice.id);
    else if (key === 'h' && hintButton.isConnected) hintButton.click();
    else return Boolean(choice) || hand.press(key, event.shiftKey);
    return true;
  });

  // A button that is clicked leaves the keyboard with the hand, so that Enter plays the cards and does not click it again.
  document.addEventListener('mousedown', (event) => {
    if (!(/** @type {Element} */ (event.target)).closest('.felt button:not(.over *)')) return;
    event.preventDefault();
    hand.element.focus({ preventScroll: true });
  }, { signal: call.signal });

  /** @param {Api.View} next */
  function show(next) {
    if (view?.seq !== next.seq) {
      hints = null;
      withdrawQuestion();
    }
    if (view?.deal_number !== next.deal_number || view.phase !== next.phase) hand.select([]);
    view = next;
    adviser.retry();
    draw();
    if (myTurn() && document.activeElement?.matches('body, main')) hand.element.focus({ preventScroll: true });
  }
  return { elements: [controls, status, clearButton, hand.element], show, draw };
}
