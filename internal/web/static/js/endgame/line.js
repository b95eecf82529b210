import { drawFan, laidOut, rankOf, ranksText } from '../cards/card.js';
import { drawMove } from '../cards/moves.js';
import { drawAvatar } from '../felt/seat.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { createTransport } from '../viewer/transport.js';

/**
 * Gives each hand the very cards that the line plays from it, and for the rest cards that no other hand shows.
 * The hands were read one at a time, so they are right in their ranks alone.
 * @param {number[][]} hands @param {Api.Move[]} line @param {number} decks
 */
function matchSuits(hands, line, decks) {
  const used = line.flatMap((move) => move.cards);
  const free = Array.from({ length: 54 * decks }, (_, card) => card).filter((card) => !used.includes(card));
  return hands.map((hand, seat) => {
    const played = line.flatMap((move) => (move.seat === seat ? move.cards : []));
    return hand.map((card) => {
      const sameRank = (/** @type {number} */ other) => rankOf(other, decks) === rankOf(card, decks);
      const source = played.some(sameRank) ? played : free;
      return source.splice(source.findIndex(sameRank), 1)[0];
    }).sort((a, b) => a - b);
  });
}

/**
 * A solved endgame: who wins, with which moves, and one line of best play to step through.
 * @param {Api.Solution} solution
 * @param {{hands: number[][], landlord: number, decks: number}} position
 * @param {AbortSignal} signal
 */
export function drawSolution({ wins, winning_moves, line, positions }, { hands, landlord, decks }, signal) {
  const held = matchSuits(hands, line, decks);
  const board = h('div', 'board');
  const steps = line.map((move, seq) => h('button', { type: 'button', onclick: () => transport.go(seq + 1) },
    h('span', 'muted', `${t('handNumber', { n: move.seat + 1 })} · `), move.play ? ranksText(laidOut(move, decks), decks) : t('move.pass')));

  const transport = createTransport(line.length, (step) => {
    const made = line.slice(0, step);
    const gone = made.flatMap((move) => move.cards);
    steps.forEach((control, seq) => (control.ariaCurrent = seq + 1 === step ? 'step' : null));
    fill(board, held.map((hand, seat) => {
      const left = hand.filter((card) => !gone.includes(card));
      const move = made.slice(1 - hands.length).find((recent) => recent.seat === seat);
      return h('div', line[step]?.seat === seat ? 'holder to-move' : 'holder',
        h('span', 'player', drawAvatar({ seat, name: null, bot: null }, landlord), t('handNumber', { n: seat + 1 })),
        h('div', 'held', left.length ? drawFan(left, decks) : h('b', '', t('isOut'))), h('div', 'made', move && drawMove(move, decks)));
    }));
  }, signal);
  transport.go(0);

  const landlordWins = wins === (landlord === 0);
  return [
    h('section', 'panel',
      h('h2', { id: 'solution' }, t(landlordWins ? 'solved.landlord' : 'solved.farmers'), h('small', '', t('positionsSearched', { count: positions.toLocaleString('en'), n: positions }))),
      h('p', 'muted', t(wins ? 'winningMoves' : 'noWinningMove')),
      h('div', { id: 'winning-moves', class: 'row' }, winning_moves.map((move) => drawMove(move, decks)))),
    h('section', 'panel', h('h2', '', t('bestLine')), board, transport.element, h('div', 'row line', steps)),
  ];
}
