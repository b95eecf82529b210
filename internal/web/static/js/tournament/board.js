import { drawMove, moveText, readMoves } from '../cards/moves.js';
import { packOf } from '../felt/felt.js';
import { api, rulesNamed, withQuery } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { signed, t } from '../lib/i18n.js';
import { report } from '../lib/notices.js';
import { button, moreButton } from '../lib/widgets.js';
import { titleOf } from './list.js';
import { practise } from './practice.js';
import { entrantName } from './standings.js';
/** @import { ReadMove } from '../cards/moves.js' */

const PAGE_SIZE = 10;

/** One playing's moves. Where all passed, it has another deal and so its own wild rank. @typedef {{moves: ReadMove[], pack: Api.Pack}} Line */

/** The first move that differs in more than its suits, or -1. @param {Line} ours @param {Line} theirs */
function partingOf(ours, theirs) {
  const key = (/** @type {Line} */ { moves, pack }, /** @type {number} */ seq) => moves[seq] && `${moves[seq].seat} ${moveText(moves[seq], pack)}`;
  return ours.moves.findIndex((_move, seq) => key(ours, seq) !== key(theirs, seq));
}

/** @param {Api.Tournament} tournament @param {Api.Playing} playing @param {number} seat */
function nameAt({ standings }, { entrants, names }, seat) {
  const entrant = entrants[seat];
  if (entrant === null) return t('fillingBot');
  return entrantName(standings.find((row) => row.entrant === entrant) ?? { entrant, name: names[seat], bot: null });
}

/** @param {Api.Tournament} tournament @param {Api.Playing} playing */
function drawSeats(tournament, playing) {
  return h('table', 'standings', h('tbody', '', playing.scores.map((score, seat) => h('tr', playing.entrants[seat] === tournament.you?.entrant ? 'own' : '',
    h('td', 'muted', seat + 1),
    h('th', { scope: 'row' }, h('span', 'player-name', h('bdi', 'name', nameAt(tournament, playing, seat)),
      seat === playing.landlord && h('span', 'tag gold', `${t('landlord')} · ${t('move.bid', { bid: playing.bid ?? 0 })}`))),
    h('td', score < 0 ? 'loss' : 'gain', h('b', '', signed(score))),
    h('td', 'muted', playing.match_points[seat] !== null && t('points', { n: Math.round(playing.match_points[seat]) }))))));
}

/** Every playing of one board, each held against the same one: at first the viewer's own. @type {import('../main.js').Page} */
export async function boardPage(root, signal, id, number) {
  /** @param {string | null} cursor @returns {Promise<Api.List<Api.Playing>>} */
  const load = (cursor) => api(withQuery(`/tournaments/${id}/boards/${number}`, { limit: PAGE_SIZE, cursor }), { signal });
  /** @type {[Api.Tournament, Api.List<Api.Playing>]} */
  const [tournament, first] = await Promise.all([api(`/tournaments/${id}`, { signal }), load(null)]);
  const rules = await rulesNamed(tournament.rules);
  const board = tournament.board_list[Number(number)];
  const playings = h('div', { id: 'playings', class: 'columns' });
  /** @type {{playing: Api.Playing, read: Promise<Line>, parting: HTMLElement}[]} */
  const shown = [];
  /** @type {typeof shown[0]} */
  let base;

  /** @param {typeof base} one */
  async function compare(one) {
    const against = base;
    const [ours, theirs] = await Promise.all([one.read, against.read]);
    if (against !== base) return;
    const seq = partingOf(ours, theirs);
    if (seq < 0 || !theirs.moves[seq]) return void fill(one.parting, h('p', 'muted', t(one === base ? 'comparedWithThis' : 'sameMoves')));
    /** @param {Api.Playing} playing @param {Line} line */
    const drawChoice = (playing, { moves, pack }) => h('a', { class: 'choice', href: `#/replays/${playing.game_id}/${seq}` },
      h('bdi', 'name', nameAt(tournament, playing, moves[seq].seat)), drawMove(moves[seq], pack));
    fill(one.parting, h('p', '', t('partsAt', { n: seq + 1 })), drawChoice(one.playing, ours), drawChoice(against.playing, theirs));
  }

  /** @param {typeof base} one */
  function compareAllWith(one) {
    base = one;
    return Promise.all(shown.map(compare));
  }

  /** @param {Api.Playing} playing */
  function add(playing) {
    const read = api(`/replays/${playing.game_id}`, { signal }).then((record) => (
      { moves: readMoves(record.moves, { ...record, landlord: playing.landlord }), pack: packOf(rules, record.deal) }));
    const one = { playing, read, parting: h('div', 'parting') };
    shown.push(one);
    playings.append(h('section', 'panel playing', drawSeats(tournament, playing), one.parting,
      h('div', 'row', h('a', { class: 'button', href: `#/replays/${playing.game_id}` }, t('review')), button(t('compareWithThis'), () => compareAllWith(one), { class: 'quiet' }))));
    const isOwn = (/** @type {typeof base} */ other) => other.playing.entrants.includes(tournament.you?.entrant ?? -1);
    (!base || (isOwn(one) && !isOwn(base)) ? compareAllWith(one) : compare(one)).catch(report);
  }

  first.data.forEach(add);
  fill(root, h('div', 'stack',
    h('div', 'heading', h('h1', '', t('boardNumber', { n: board.board + 1 })),
      h('div', 'row', board.seed && button(t('playThisDeal'), () => practise(tournament, board), { id: 'practise' }),
        h('a', { class: 'button player-name', href: `#/tournaments/${id}` }, h('bdi', 'name', titleOf(tournament))))),
    first.data.length ? playings : h('p', 'panel empty', t('noPlayings')), moreButton(first, load, add)));
}
