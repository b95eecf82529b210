import { moveName, playerName, readMoves } from '../cards/moves.js';
import { createFelt } from '../felt/felt.js';
import { api, rulesNamed } from '../lib/api.js';
import { fill, h, onShortcut, redraw } from '../lib/dom.js';
import { dateText, signed, t } from '../lib/i18n.js';
import { explain, isAbort, notify, report } from '../lib/notices.js';
import { recall } from '../lib/storage.js';
import { coalesced } from '../lib/timing.js';
import { button, select } from '../lib/widgets.js';
import { outcomeText } from '../table/result.js';
import { openShuffleCheck } from './check.js';
import { drawAccuracy, drawVerdict, isFault } from './grades.js';
import { createGraph } from './graph.js';
import { createMoveList } from './list.js';
import { openFork, openShare } from './share.js';
import { createTransport } from './transport.js';

/** Safari stops a page that rewrites its address more than three times a second. */
const ADDRESS_GAP_MS = 400;

/** The table at any step, with every hand open or as one seat saw it. @param {Api.GameRecord} record @param {Api.Rules} rules @param {AbortSignal} signal */
function createStage({ id }, rules, signal) {
  const felt = createFelt(rules);
  /** @type {Map<number, Api.Step>} */
  const steps = new Map();
  return {
    element: felt.element,
    /** @param {number} n @returns {Promise<Api.Step>} */
    async load(n) {
      const step = steps.get(n) ?? (await api(`/replays/${id}/steps/${n}`, { signal }));
      steps.set(n, step);
      return step;
    },
    /** @param {Api.Step} step @param {import('../cards/moves.js').ReadMove[]} moves @param {number | null} seat null for all */
    show(step, moves, seat) {
      const kitty = seat === null || seat === step.landlord ? step.dealt_kitty : step.kitty;
      const hands = step.hands.map((hand, holder) => (seat === null || seat === holder ? hand : undefined));
      felt.show({ view: { ...step, kitty }, moves: moves.slice(0, step.seq), bottom: seat ?? recall(id).seat ?? 0, hands });
    },
  };
}

/** @type {import('../main.js').Page} */
export async function viewerPage(root, signal, id, start = '0') {
  /** @type {Api.GameRecord} */
  const record = await api(`/replays/${id}`, { signal });
  const rules = await rulesNamed(record.rules);
  const stage = createStage(record, rules, signal);
  const last = record.moves.length;
  const end = await stage.load(last);
  const moves = readMoves(record.moves, end);
  /** @type {Api.Review | undefined} */
  let review;
  /** @type {ReturnType<typeof createGraph> | undefined} */
  let graph;

  const watched = () => (eyes.value === '' ? null : Number(eyes.value));
  const showStage = coalesced(async () => stage.show(await stage.load(transport.step()), moves, watched()), report);
  const showAddress = coalesced(async () => {
    if (!signal.aborted && location.hash.includes(`replays/${id}`)) history.replaceState(null, '', `#/replays/${id}/${transport.step()}`);
  }, report, ADDRESS_GAP_MS);
  const eyes = select('eyes', [['', t('allHands')], ...record.seats.map((seat) => /** @type {[number, string]} */ ([seat.seat, t('seenBy', { name: playerName(seat) })]))], '', showStage);
  const transport = createTransport(last, show, signal);
  const list = createMoveList(moves, record.seats, rules.decks, transport.go);
  const verdict = h('section', { id: 'verdict', class: 'panel', 'aria-live': 'polite' });
  const accuracy = h('ul', { id: 'accuracy' });
  const graphPlace = h('div', 'graph-place');
  const fork = button(t('playFromHere'), () => openFork(record, transport.step()), { id: 'fork' });
  const next = button(t('nextMistake'), nextMistake, { id: 'next-mistake', class: 'primary', disabled: true, 'aria-keyshortcuts': 'n' });
  eyes.ariaLabel = t('whoseEyes');

  function nextMistake() {
    const faults = review?.moves.filter((move) => isFault(move) && (watched() ?? move.seat) === move.seat) ?? [];
    const fault = faults.find((move) => move.seq >= transport.step()) ?? faults[0];
    if (fault) transport.go(fault.seq + 1);
    else notify(t('noMistakes'));
  }

  /** @param {number} step */
  function show(step) {
    const [move, graded] = [moves[step - 1], review?.moves[step - 1]];
    redraw(verdict, [step, Boolean(review)], () => {
      if (!move) return [h('h2', '', t('theDeal')), h('p', 'muted', t('viewerHelp'))];
      if (!graded) return h('p', '', h('bdi', '', playerName(record.seats[move.seat])), ` · ${moveName(move)}`);
      return [...drawVerdict(record, move, graded, rules.decks), isFault(graded) && button(t('retryMove'), () => openFork(record, step - 1), { id: 'retry-move' })];
    });
    fork.disabled = step === last;
    list.show(step);
    graph?.show(step);
    showStage();
    showAddress();
  }

  async function loadReview() {
    fill(graphPlace, h('p', 'empty', t('reviewing')));
    try {
      review = /** @type {Api.Review} */ (await api(`/replays/${id}/review`, { signal }));
    } catch (error) {
      if (!isAbort(error)) fill(graphPlace, h('p', { class: 'problem', role: 'alert' }, explain(error)), button(t('tryAgain'), loadReview));
      return;
    }
    graph = createGraph(record, review, transport.go);
    fill(graphPlace, graph.element);
    fill(accuracy, drawAccuracy(review, record.seats, end.landlord));
    list.grade(review);
    next.disabled = false;
    show(transport.step());
  }

  onShortcut(signal, (key) => {
    if (key === 'n') next.click();
    return key === 'n';
  });
  const scores = record.result.winner ? ` (${record.result.scores.map((score) => signed(score)).join(', ')})` : '';
  root.className = 'viewer';
  fill(root,
    h('div', 'heading', h('h1', '', outcomeText(record.result), h('small', '', `${scores} ${t(`rules.${record.rules}`)} · ${dateText(record.created_at)}`)),
      h('div', 'row', eyes, button(t('checkShuffle'), () => openShuffleCheck(record, rules), { id: 'check-shuffle' }),
        button(t('share'), () => openShare(record, transport.step()), { id: 'share' }))),
    stage.element,
    h('div', 'panel timeline', h('div', 'row', transport.element, h('div', 'row', next, fork)), graphPlace),
    h('aside', '', verdict, h('section', 'panel', h('h2', '', t('accuracy')), accuracy), list.element));
  transport.go(Number(start));
  await loadReview();
}
