import { drawFan } from '../cards/card.js';
import { drawMove, moveText } from '../cards/moves.js';
import { drawAvatar } from '../felt/seat.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { createTransport } from '../viewer/transport.js';

/**
 * A solved endgame: who wins, with which moves, and one line of best play to step through.
 * @param {Api.Solution} solution
 * @param {{landlord: number, pack: Api.Pack}} position
 * @param {AbortSignal} signal
 */
export function drawSolution({ wins, winning_moves, line, hands, positions }, { landlord, pack }, signal) {
  const board = h('div', 'board');
  const steps = line.map((move, seq) => h('button', { type: 'button', onclick: () => transport.go(seq + 1) },
    h('span', 'muted', `${t('handNumber', { n: move.seat + 1 })} · `), moveText(move, pack)));

  const transport = createTransport(line.length, (step) => {
    const made = line.slice(0, step);
    const gone = made.flatMap((move) => move.cards);
    steps.forEach((control, seq) => (control.ariaCurrent = seq + 1 === step ? 'step' : null));
    fill(board, hands.map((hand, seat) => {
      const left = hand.filter((card) => !gone.includes(card));
      const move = made.slice(1 - hands.length).find((recent) => recent.seat === seat);
      return h('div', line[step]?.seat === seat ? 'holder to-move' : 'holder',
        h('span', 'player', drawAvatar({ seat, name: null, bot: null }, landlord), t('handNumber', { n: seat + 1 })),
        h('div', 'held', left.length ? drawFan(left, pack) : h('b', '', t('isOut'))), h('div', 'made', move && drawMove(move, pack)));
    }));
  }, signal);
  transport.go(0);

  const landlordWins = wins === (landlord === 0);
  return [
    h('section', 'panel',
      h('h2', { id: 'solution' }, t(landlordWins ? 'solved.landlord' : 'solved.farmers'), h('small', '', t('positionsSearched', { count: positions.toLocaleString('en'), n: positions }))),
      h('p', 'muted', t(wins ? 'winningMoves' : 'noWinningMove')),
      h('div', { id: 'winning-moves', class: 'row' }, winning_moves.map((move) => drawMove(move, pack)))),
    h('section', 'panel', h('h2', '', t('bestLine')), board, transport.element, h('div', 'row line', steps)),
  ];
}
