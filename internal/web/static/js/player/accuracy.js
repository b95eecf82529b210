import { api } from '../lib/api.js';
import { fill, h, svg, withVariables } from '../lib/dom.js';
import { dateText, dayText, percent, t, term } from '../lib/i18n.js';
import { lastOf } from '../lib/lists.js';
import { explain, isAbort } from '../lib/notices.js';
import { anySignal } from '../lib/timing.js';
import { button } from '../lib/widgets.js';
import { drawBars } from '../stats/charts.js';
import { awaitReview } from '../viewer/review.js';

const ROLES = /** @type {const} */ (['landlord', 'farmer']);
const SHOWN_REASONS = 5;

/** A line for each role, and on it a link to each game. @param {Api.GameAccuracy[]} games oldest first */
function drawGraph(games) {
  const low = Math.min(50, Math.floor(Math.min(...games.map(({ accuracy }) => accuracy)) / 10) * 10);
  const points = games.map((game, place) => ({ ...game, x: (place + 0.5) / games.length, y: (game.accuracy - low) / (100 - low) }));
  const lines = ROLES.map((role) => svg('polyline', { class: role, points: points.filter((point) => point.role === role).map(({ x, y }) => `${x},${1 - y}`).join(' ') }));
  const dots = points.map(({ game_id, finished_at, rules, role, accuracy, x, y }) => {
    const label = [percent(accuracy / 100), t(role), t(`rules.${rules}`), dateText(finished_at)].join(' · ');
    return withVariables(h('a', { class: `dot ${role}`, href: `#/replays/${game_id}`, title: label, 'aria-label': label }), { x, y });
  });
  return h('figure', 'rating-graph',
    h('div', 'scale', h('small', '', percent(1)), h('small', '', percent(low / 100))),
    h('div', 'dots', svg('svg', { viewBox: '0 0 1 1', preserveAspectRatio: 'none', 'aria-hidden': 'true' }, lines), dots),
    h('figcaption', '', [games[0], lastOf(games)].map((game) => game && h('small', '', dayText(game.finished_at)))));
}

/** @param {Api.PlayerAccuracy} summary */
function drawFigures(summary) {
  const { games, reasons } = summary;
  if (!games.length) return [h('p', 'empty', t('noReviewedGames'))];
  const means = ROLES.map((role) => {
    const mean = summary[role];
    return h('div', `figure ${role}`, h('dt', '', `${t(role)} · ${t('gameCount', { n: games.filter((game) => game.role === role).length })}`), h('dd', '', mean === null ? '–' : percent(mean / 100)));
  });
  const faults = reasons.reduce((sum, { count }) => sum + count, 0);
  const commonest = reasons.slice(0, SHOWN_REASONS).map(({ code, count }) => (
    { label: term(`fault.${code}`, code), length: count / reasons[0].count, value: String(count), note: percent(count / faults) }));
  return [h('dl', 'means', means), drawGraph(games), faults > 0 && h('h3', '', t('commonestFaults')), faults > 0 && drawBars(commonest)];
}

/** A player's accuracy in their latest games, and an offer to review those that have no review. @param {string} id @param {AbortSignal} signal */
export function drawAccuracy(id, signal) {
  const figures = h('div', 'stack', h('p', 'empty', t('loading')));
  const offer = h('div', 'stack');

  /** @returns {Promise<string[]>} the games with no review, oldest first */
  async function update() {
    /** @type {Api.PlayerAccuracy} */
    const summary = await api(`/players/${id}/accuracy`, { signal });
    fill(figures, drawFigures(summary));
    return summary.unreviewed;
  }

  async function load() {
    try {
      const games = await update();
      fill(offer, games.length > 0 && button(t('reviewTheRest', { n: games.length }), () => reviewAll(games.reverse()), { id: 'review-the-rest' }));
    } catch (error) {
      if (!isAbort(error)) fill(offer, h('p', { class: 'problem', role: 'alert' }, explain(error)), button(t('tryAgain'), load));
    }
  }

  /** @param {string[]} games */
  async function reviewAll(games) {
    const stopped = new AbortController();
    const [count, place] = [h('b', { role: 'status' }), h('div', 'stack')];
    stopped.signal.addEventListener('abort', load);
    fill(offer, h('div', 'heading', count, button(t('stopReviewing'), () => stopped.abort(), { id: 'stop-reviewing' })), place);
    try {
      for (const [done, game] of games.entries()) {
        count.textContent = t('reviewingGame', { n: done + 1, of: games.length });
        if (done) await update();
        await awaitReview(game, place, anySignal(signal, stopped.signal));
      }
    } finally {
      stopped.abort();
    }
  }

  load();
  return h('section', { id: 'own-accuracy', class: 'panel' }, h('h2', '', t('accuracy')), figures, offer);
}
