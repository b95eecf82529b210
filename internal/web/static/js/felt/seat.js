import { drawFan } from '../cards/card.js';
import { drawMove, moveName } from '../cards/moves.js';
import { art, h, redraw } from '../lib/dom.js';
import { signed, t } from '../lib/i18n.js';
import { drawBotTag, drawSeatName } from './name.js';
/** @import { ReadMove } from '../cards/moves.js' */

const NEARLY_OUT = 2;

/** @param {Api.Player} player @param {number | null} landlord */
export function drawAvatar({ seat, bot, open }, landlord) {
  const before = bot ? 'bot' : 'person';
  const after = seat === landlord ? 'landlord' : 'farmer';
  const drawing = open ? 'open' : landlord === null ? before : after;
  return art(drawing, `avatar ${drawing}`);
}

/** @param {Api.View} view @param {Api.Seat} seat */
function tagsOf({ landlord, phase, series }, seat) {
  /** @param {string} kind @param {string} text */
  const tag = (kind, text) => h('span', `tag ${kind}`, text);
  const live = phase !== 'finished';
  const score = series.scores[seat.seat];
  return [
    live && series.games > 0 && h('span', { class: `tag series ${score < 0 ? 'loss' : 'gain'}`, title: t('seriesScore', { score: signed(score), n: series.games }) }, signed(score)),
    drawBotTag(seat),
    landlord === null && seat.rating !== null && tag('', String(seat.rating)),
    seat.shown && tag('gold shown', t('shown')),
    landlord !== null && (landlord === seat.seat ? tag('gold', t('landlord')) : tag('farmer', t('farmer'))),
    seat.doubled && tag('gold', t('doubled')),
    (seat.away_since || seat.stood_in) && tag('away', t('away')),
    live && seat.auto_play && tag('', t('autoPlay')),
    live && seat.bombs_left !== null && tag('', t('bombsLeft', { n: seat.bombs_left })),
    phase === 'waiting' && !seat.open && tag('', t(seat.ready ? 'ready' : 'notReady')),
    phase === 'playing' && seat.cards_left <= NEARLY_OUT && tag('alarm', t('nearlyOut', { n: seat.cards_left })),
  ];
}

/** One place at the table: who sits there, their last move, and their hand if it is open. @param {string} side @param {() => void} onOpen */
export function createSeat(side, onOpen) {
  const badge = h('div', { class: 'badge', title: t('playedCards'), onclick: (/** @type {Event} */ { target }) => /** @type {Element} */ (target).closest('a') || onOpen() });
  const spot = h('div', 'spot');
  const cards = h('div', 'open-hand');
  const element = h('div', `seat ${side}`, badge, spot, cards);

  /** @param {Api.View} view @param {Api.Seat} seat @param {Api.Pack} pack @param {ReadMove | undefined} move @param {number[] | undefined} hand */
  function show(view, seat, pack, move, hand) {
    const toMove = view.turn === seat.seat;
    element.classList.toggle('to-move', toMove);
    element.dataset.seat = String(seat.seat);
    redraw(badge, [seat, view.landlord, view.phase, view.series], () => [
      drawAvatar(seat, view.landlord),
      h('span', 'who', drawSeatName(seat), h('span', 'tags', tagsOf(view, seat))),
      view.phase !== 'waiting' && h('button', { type: 'button', class: 'count', 'aria-label': `${t('cardsLeft', { n: seat.cards_left })}. ${t('playedCards')}` }, seat.cards_left),
    ]);
    const leads = Boolean(move?.play) && (view.to_beat?.seq ?? view.seq - 1) === move?.seq;
    spot.classList.toggle('beaten', Boolean(move?.play) && !leads);
    redraw(spot, [toMove, move?.seq, toMove && view.deadline], () => {
      if (toMove) return h('span', view.deadline ? { class: 'clock', role: 'timer' } : { class: 'thinking', role: 'img', 'aria-label': t('toMove') });
      return move && [drawMove(move, pack), move.play && move.play.size > 2 && h('span', `caption ${move.play.kind}`, moveName(move))];
    });
    redraw(cards, [hand, pack], () => hand?.length ? drawFan(hand, pack) : null);
  }
  return { element, show };
}
