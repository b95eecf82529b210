import { createFelt } from '../felt/felt.js';
import { api } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { explain, isAbort } from '../lib/notices.js';
import { coalesced } from '../lib/timing.js';
import { button } from '../lib/widgets.js';
/** @import { ReadMove } from '../cards/moves.js' */

/** How long the table may show an earlier step while the wanted one is on its way. */
const PATIENCE_MS = 400;

/**
 * @typedef {object} Sight
 * @property {number} seat the one nearest the viewer
 * @property {boolean} open whether every hand lies open, or only what that seat saw
 */

/** @param {Api.Step} step @param {ReadMove[]} moves at least those up to the step @param {Sight} sight @returns {import('../felt/felt.js').Scene} */
export function sceneOf(step, moves, { seat, open }) {
  // The step is as the visitor's own seat saw it, which may have been the landlord's.
  const hidden = step.options.kitty === 'hidden' && step.phase !== 'finished';
  const kitty = open || seat === step.landlord ? step.dealt_kitty : hidden ? null : step.kitty;
  const hands = step.hands.map((hand, holder) => (open || seat === holder || step.seats[holder].shown ? hand : undefined));
  return { view: { ...step, kitty }, moves: moves.slice(0, step.seq), bottom: seat, hands };
}

/**
 * The table of a finished game. It fetches each step once, and a notice stands in for one that has not come.
 * @param {string} id @param {Api.Rules} rules @param {AbortSignal} signal
 */
export function createStage(id, rules, signal) {
  const felt = createFelt(rules);
  const notice = felt.element.appendChild(h('div', { id: 'stage-notice', class: 'stack', role: 'status', hidden: true }));
  /** @type {Map<number, Api.Step>} */
  const steps = new Map();
  /** @type {{n: number, draw: (step: Api.Step) => void}} */
  let wanted;
  let timer = 0;

  /** @param {Node[]} content none to show the table again */
  function cover(...content) {
    clearTimeout(timer);
    timer = 0;
    fill(notice, content).hidden = !content.length;
    felt.element.classList.toggle('covered', content.length > 0);
  }

  /** @param {number} n @returns {Promise<Api.Step>} */
  async function load(n) {
    const step = steps.get(n) ?? (await api(`/replays/${id}/steps/${n}`, { signal }));
    steps.set(n, step);
    return step;
  }

  const fetchWanted = coalesced(async () => {
    const { n, draw } = wanted;
    if (steps.has(n)) return;
    const step = await load(n);
    // During a scrub the table follows one answer behind.
    if (!steps.has(wanted.n)) {
      cover();
      draw(step);
    }
    update();
  }, (error) => {
    if (!isAbort(error) && !steps.has(wanted.n)) cover(h('p', 'problem', explain(error)), button(t('tryAgain'), update));
  });

  function update() {
    const step = steps.get(wanted.n);
    if (step) {
      cover();
      return wanted.draw(step);
    }
    timer ||= setTimeout(() => cover(h('p', '', t('waitingForStep'))), PATIENCE_MS);
    fetchWanted();
  }

  /** Calls draw with a step, as soon as it is here. @param {number} n @param {(step: Api.Step) => void} draw */
  function show(n, draw) {
    wanted = { n, draw };
    update();
  }

  /** Raises some cards of the open hands. @param {number[]} cards */
  function lift(cards) {
    for (const card of felt.element.querySelectorAll('.open-hand .card')) card.classList.toggle('lifted', cards.includes(Number(card.getAttribute('data-card'))));
  }

  /** Tints the table while it shows moves that were never made. @param {boolean} inLine */
  const markLine = (inLine) => felt.element.classList.toggle('in-line', inLine);
  felt.strip.append(h('span', 'tag gold line-tag', t('inLine')));
  return { felt, load, show, lift, markLine };
}
