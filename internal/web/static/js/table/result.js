import { drawFan } from '../cards/card.js';
import { drawMove } from '../cards/moves.js';
import { drawBotTag, drawSeatName } from '../felt/name.js';
import { drawAvatar } from '../felt/seat.js';
import { api } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { signed, t } from '../lib/i18n.js';
import { lastOf } from '../lib/lists.js';
import { report } from '../lib/notices.js';
import { createOnward } from '../tournament/onward.js';
import { drawWayBack } from '../viewer/share.js';
import { createRematch } from './rematch.js';
import { drawSum, drawTerms } from './sum.js';
/** @import { ReadMove } from '../cards/moves.js' */

/** @param {Api.Result} result */
export function outcomeText({ winner, reason }) {
  return winner ? t(`won.${winner}`) : t(reason === 'all_passed' ? 'allPassed' : 'abandoned');
}

/** @param {Api.Seat} seat */
function drawRatingChange({ rating, rating_change }) {
  return rating !== null && rating_change !== null && h('small', 'rated', t('ratingNow', { rating: rating + rating_change, change: signed(rating_change) }));
}

/**
 * The end of a game: every hand, the score, and what to do next.
 * @param {Api.View} view @param {Api.Result} result @param {ReadMove[]} moves @param {Api.Pack} pack
 * @param {boolean} reviewable whether its moves can be graded @param {{token?: string, signal: AbortSignal}} call
 */
export function drawResult(view, result, moves, pack, reviewable, call) {
  const { id, you, series, seats, landlord } = view;
  const last = lastOf(moves);
  const hands = seats.map(() => h('div', 'left-over'));
  if (last) {
    api(`/replays/${id}/steps/${view.seq}`, call).then((/** @type {Api.Step} */ step) => {
      step.hands.forEach((cards, seat) => fill(hands[seat], cards.length ? drawFan(cards, pack) : [h('span', 'muted', t('wentOut')), drawMove(last, pack)]));
    }).catch(report);
  }
  const rematch = view.tournament ? createOnward(view.tournament, call.signal) : createRematch(view, call);
  const own = you && result.winner ? (result.scores[you.seat] > 0 ? 'youWin' : 'youLose') : null;
  return h('section', { id: 'result', class: `panel overlay ${own ?? ''}`, tabindex: -1, 'aria-label': outcomeText(result) },
    h('h2', '', own ? t(own) : outcomeText(result), own && h('small', '', outcomeText(result))),
    result.winner && drawSum(view, result, moves),
    h('ul', 'scores', seats.map((seat) => h('li', seat.seat === you?.seat ? 'own' : '',
      h('span', 'player', drawAvatar(seat, landlord),
        h('span', 'who', drawSeatName(seat), h('span', 'tags', drawBotTag(seat), seat.doubled && h('span', 'tag gold', t('doubled')),
          seat.shown && h('span', 'tag gold', t('shown'))))),
      hands[seat.seat],
      h('span', 'score', h('b', result.scores[seat.seat] < 0 ? 'loss' : 'gain', signed(result.scores[seat.seat])), drawTerms(view, seat), drawRatingChange(seat),
        series.games > 1 && h('small', '', t('seriesScore', { score: signed(series.scores[seat.seat]), n: series.games })))))),
    rematch.news,
    h('div', 'row next', you && view.pool && h('a', { id: 'seek-again', class: 'button primary', href: `#/online/${view.pool}` }, t('seekAgain')),
      rematch.actions, rematch.say,
      last && h('a', { id: 'review', class: 'button', href: `#/replays/${id}` }, t('review')),
      last && you && reviewable && h('a', { id: 'learn', class: 'button', href: `#/learn/${id}/${you.seat}` }, t('learn')),
      drawWayBack(id, view.forked_from),
      h('a', { class: 'button quiet', href: '#/' }, t('lobby'))));
}
