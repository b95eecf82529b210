import { rankOf, wildsApart } from '../cards/card.js';
import { packOf } from '../felt/felt.js';
import { h, onShortcut, redraw } from '../lib/dom.js';
import { report } from '../lib/notices.js';
import { settings } from '../lib/storage.js';
import { createAdviser } from '../table/adviser.js';
import { choicesFor, classOf, promptFor } from '../table/choices.js';
import { createHand } from '../table/hand.js';
import { askForReading } from '../table/readings.js';
import { drawCounter } from '../table/tools.js';
/** @import { Choice } from '../table/choices.js' */

/** How many cards of each rank a seat has not seen. @param {Api.Step} step @param {number} seat @param {number} decks */
function unseenBy({ hands, dealt_kitty, phase }, seat, decks) {
  const counts = Array(15).fill(0);
  for (const card of [...hands.filter((_, holder) => holder !== seat).flat(), ...(phase === 'bidding' ? dealt_kitty : [])]) counts[rankOf(card, decks)]++;
  return counts;
}

/**
 * A seat's hand at a step of a finished game, with the buttons of a turn at the table.
 * @param {Api.Rules} rules @param {number} seat @param {(move: Choice['move']) => Promise<void>} onMove @param {AbortSignal} signal
 */
export function createAttempt(rules, seat, onMove, signal) {
  /** @type {Api.View} */
  let view;
  /** @type {Choice[]} */
  let choices = [];
  let [asked, sending] = [false, false];
  const adviser = createAdviser(rules, { signal }, draw);
  const hand = createHand(rules.decks, () => {
    adviser.retry();
    draw();
  }, signal);
  const status = h('div', { id: 'status', role: 'status' });
  const controls = h('div', 'controls');
  const counter = h('div', { id: 'counter' });

  /** @param {Choice} choice */
  function choose({ enabled, move }) {
    if (!enabled || sending) return;
    const readings = (move.cards && adviser.judge(view, move.cards)?.readings) ?? [];
    if (move.cards && readings.length > 1) askForReading(move.cards, readings, packOf(rules, view), (play) => send({ ...move, play }));
    else send({ ...move, play: readings[0] });
  }

  /** @param {Choice['move']} move */
  async function send(move) {
    sending = true;
    draw();
    await onMove(move).then(() => hand.select([]), report);
    sending = false;
    draw();
  }

  function draw() {
    const cards = asked && view.phase === 'playing' ? hand.selection() : [];
    const verdict = cards.length ? adviser.judge(view, cards) : undefined;
    choices = asked ? choicesFor(view, verdict?.legal ? cards : []) : [];
    redraw(controls, [choices, sending], () => choices.map((choice) => h('button', {
      id: choice.id, type: 'button', class: classOf(choice), disabled: !choice.enabled || sending,
      'aria-keyshortcuts': choice.key, onclick: () => choose(choice),
    }, choice.label)));
    controls.classList.toggle('crowded', choices.length > 3);
    controls.parentElement?.classList.toggle('choosing', asked);
    const headline = verdict?.text ?? (asked && !cards.length && promptFor(view));
    status.className = verdict ? (verdict.legal ? 'legal' : 'illegal') : '';
    redraw(status, headline, () => headline && h('b', '', headline));
  }

  onShortcut(signal, (key, event) => {
    const choice = choices.find((offered) => offered.key === key);
    if (choice && !event.repeat) choose(choice);
    return asked && (Boolean(choice) || hand.press(key, event.shiftKey));
  });

  /** @param {Api.Step} step @param {boolean} open whether a move may be tried, or the hand is only looked at */
  function show(step, open) {
    const cards = step.hands[seat];
    if (!open || !asked || step.seq !== view.seq) hand.select([]);
    view = { ...step, you: { seat, hand: cards, unseen: unseenBy(step, seat, rules.decks) } };
    asked = open;
    hand.element.classList.toggle('resting', !open);
    const sorted = wildsApart(cards, packOf(rules, step)).flat();
    hand.show([settings.highFirst ? sorted.reverse() : sorted], step.wild_rank);
    redraw(counter, [view.you?.unseen, step.wild_rank], () => settings.counter && view.you && drawCounter(view.you.unseen, step.wild_rank));
    draw();
  }
  return { elements: [controls, status, hand.element], counter, show, focus: () => hand.element.focus({ preventScroll: true }) };
}
