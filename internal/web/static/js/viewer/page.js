import { playerName, readMoves } from '../cards/moves.js';
import { packOf } from '../felt/felt.js';
import { ApiError, api, loadRules, rulesNamed } from '../lib/api.js';
import { fill, h, onShortcut, redraw } from '../lib/dom.js';
import { dateText, signed, t } from '../lib/i18n.js';
import { notify, report } from '../lib/notices.js';
import { pin } from '../lib/screen.js';
import { coalesced } from '../lib/timing.js';
import { button, select } from '../lib/widgets.js';
import { canReview, gameName } from '../lobby/variants.js';
import { outcomeText } from '../table/result.js';
import { drawDamage, openShuffleCheck } from './check.js';
import { drawAccuracy, drawVerdict, faultsOf } from './grades.js';
import { createGraph } from './graph.js';
import { createLine } from './line.js';
import { createMoveList } from './list.js';
import { awaitReview } from './review.js';
import { ownSeat, sights } from './seat.js';
import { drawWayBack, openFork, openShare } from './share.js';
import { createStage, sceneOf } from './stage.js';
import { createTransport } from './transport.js';

/** Safari stops a page that rewrites its address more than three times a second. */
const ADDRESS_GAP_MS = 400;

/**
 * At each step the table is the one that the next move was made at, and the verdict is on that move.
 * @type {import('../main.js').Page}
 */
export async function viewerPage(root, signal, id, start = '0') {
  /** @type {[Api.GameRecord, Api.Verdict]} */
  const [record, soundness] = await Promise.all([api(`/replays/${id}`, { signal }), api(`/replays/${id}/verify`, { signal })]);
  const rules = await rulesNamed(record.rules);
  const games = await loadRules();
  const pack = packOf(rules, record.deal);
  const stage = createStage(id, rules, signal);
  const last = record.moves.length;
  const end = await stage.load(last).catch((error) => {
    if (soundness.ok || !(error instanceof ApiError) || error.passing) throw error;
  });
  if (!end) return void fill(root, drawDamage(record, rules, soundness));
  const moves = readMoves(record.moves, end);
  const own = ownSeat(end);
  let sight = sights.get(id) ?? { seat: own ?? record.seats.find(({ bot }) => !bot)?.seat ?? 0, open: true };
  /** @type {Api.Review | null} */
  let review = null;
  /** @type {ReturnType<typeof createGraph> | null} */
  let graph = null;
  /** That of the fault on show. @type {ReturnType<typeof createLine> | undefined} */
  let line;
  /** The step whose table is scrolled into sight once it has been drawn. */
  let toReveal = -1;

  const showAddress = coalesced(async () => {
    if (!signal.aborted && location.hash.includes(`replays/${id}`)) history.replaceState(null, '', `#/replays/${id}/${transport.step()}`);
  }, report, ADDRESS_GAP_MS);
  const eyes = select('eyes', [['', t('allHands')], ...record.seats.map((seat) => /** @type {[number, string]} */ ([seat.seat, t('seenBy', { name: playerName(seat) })]))], '',
    (value) => look(value === '' ? { open: true } : { seat: Number(value), open: false }));
  const transport = createTransport(last, show, signal);
  const list = createMoveList(moves, record.seats, pack, transport.go);
  const [told, linePlace] = [h('div', { class: 'told', 'aria-live': 'polite' }), h('div')];
  const verdict = h('section', { id: 'verdict', class: 'panel' }, told, linePlace);
  const reveal = pin(verdict, signal);
  const accuracy = h('ul', { id: 'accuracy' });
  const accuracyPanel = h('section', 'panel', h('h2', '', t('accuracy')), accuracy);
  const graphPlace = h('div', 'graph-place');
  const fork = button(t('playFromHere'), () => openFork(record, transport.step(), forkSeat()), { id: 'fork' });
  const next = button(t('nextMistake'), nextMistake, { id: 'next-mistake', class: 'primary', disabled: true, 'aria-keyshortcuts': 'n' });
  const learn = h('a', { id: 'learn', class: 'button' });
  eyes.ariaLabel = t('whoseEyes');

  /** A fault is played again by the seat that made it. */
  function forkSeat() {
    const { seat, seq } = moves[transport.step()];
    return review && faultsOf(review, seat).some((fault) => fault.seq === seq) ? seat : sight.seat;
  }

  function nextMistake() {
    const faults = review ? faultsOf(review, sight.seat) : [];
    const fault = faults.find((move) => move.seq > transport.step()) ?? faults[0];
    if (!fault) return notify(t('noMistakesBy', { name: playerName(record.seats[sight.seat]) }));
    toReveal = fault.seq;
    transport.go(fault.seq);
  }

  /** @param {Partial<typeof sight>} change */
  function look(change) {
    sights.set(id, (sight = { ...sight, ...change }));
    eyes.value = sight.open ? '' : String(sight.seat);
    next.title = t('nextMistakeBy', { name: playerName(record.seats[sight.seat]) });
    accuracy.querySelectorAll('button').forEach((row, seat) => (row.ariaPressed = String(seat === sight.seat)));
    learn.href = `#/learn/${id}/${sight.seat}`;
    learn.textContent = t(sight.seat === own ? 'learn' : 'learnFromSeat');
    drawTable();
  }

  function drawTable() {
    const [n, shown] = [transport.step(), line];
    stage.show(n, (step) => {
      stage.felt.show(sceneOf(shown?.from(step) ?? step, shown?.moves ?? moves, sight));
      stage.markLine(Boolean(shown?.isEntered()));
      stage.lift(shown?.isEntered() ? [] : (moves[n]?.cards ?? []));
      if (n !== toReveal) return;
      toReveal = -1;
      reveal(stage.felt.element);
    });
  }

  /** @param {number} n */
  function show(n) {
    const [move, graded] = [moves[n], review?.moves[n]];
    line = graded?.line ? createLine(record, graded.line, pack, drawTable) : undefined;
    fill(linePlace, line?.element);
    redraw(told, [n, Boolean(review)], () => (move
      ? drawVerdict(record, move, graded, pack)
      : [h('h2', '', outcomeText(record.result)), h('p', 'muted', t(canReview(record, games) ? 'viewerHelp' : 'viewerHelpUngraded'))]));
    fork.disabled = !move;
    list.show(n);
    graph?.show(n);
    drawTable();
    showAddress();
  }

  onShortcut(signal, (key) => {
    if (key === 'n') next.click();
    else if (line && (key === 'arrowdown' || key === 'arrowup')) line.stepBy(key === 'arrowdown' ? 1 : -1);
    else return false;
    return true;
  });
  const scores = record.result.winner ? ` (${record.result.scores.map((score) => signed(score)).join(', ')})` : '';
  root.className = 'viewer';
  fill(root,
    h('div', 'heading', h('h1', '', outcomeText(record.result), h('small', '', `${scores} ${gameName(record, games)} · ${dateText(record.created_at)}`)),
      h('div', 'row', eyes, drawWayBack(id, record.forked_from),
        button(t(soundness.ok ? 'checkShuffle' : 'checkFails'), () => openShuffleCheck(record, rules, soundness), { id: 'check-shuffle', class: !soundness.ok && 'danger' }),
        button(t('share'), () => openShare(record, transport.step()), { id: 'share' }))),
    stage.felt.element,
    h('div', 'panel timeline', h('div', 'row', h('div', 'dock', transport.element, next), learn, fork), graphPlace),
    h('aside', '', verdict, accuracyPanel, list.element));
  if (!soundness.ok) notify(t('damaged'), 'error');
  transport.go(Number(start));
  look({});

  review = await awaitReview(id, graphPlace, signal);
  if (!review) return [next, learn, accuracyPanel].forEach((part) => part.remove());
  graph = createGraph(record, review, transport.go);
  fill(graphPlace, graph.element);
  fill(accuracy, drawAccuracy(review, record.seats, end.landlord, (seat) => look({ seat })));
  list.grade(review);
  next.disabled = false;
  show(transport.step());
  look({});
}
