import { api } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { percent, signed, t, term } from '../lib/i18n.js';
import { button, closeDialog, openDialog, panel } from '../lib/widgets.js';

/** @param {Pick<Api.Entrant, 'entrant' | 'name' | 'bot'>} entrant */
export function entrantName({ entrant, name, bot }) {
  if (bot && name === bot) return t('botSeat', { level: term(`bot.${bot}`, bot) });
  return name ?? t('entrantNumber', { n: entrant + 1 });
}

/** @param {Api.Interval | null} share */
function drawShare(share) {
  if (!share) return ['–'];
  return [h('b', '', percent(share.mean)), share.low !== null && share.high !== null && h('small', 'interval', `${percent(share.low)}–${percent(share.high)}`)];
}

/** @param {string} id the tournament @param {Api.Entrant} entrant */
function openRemove(id, entrant) {
  const remove = () => api(`/tournaments/${id}/entrants/${entrant.entrant}`, { method: 'DELETE' }).then(closeDialog);
  openDialog(entrantName(entrant), h('p', '', t('removeHelp')), button(t('removeEntrant'), remove, { id: 'really-remove', class: 'danger' }));
}

/** Each entrant's share of wins against each other one, who is named by rank. @param {Api.Tournament} duel */
function drawPairs({ standings, pairs }) {
  const shares = new Map(pairs.map(({ entrant, opponent, win_share }) => [`${entrant} ${opponent}`, win_share]));
  return panel(t('pairs'), h('div', { class: 'scrolls', tabindex: 0 }, h('table', { id: 'pairs', class: 'standings' },
    h('thead', '', h('tr', '', h('td'), h('td'), standings.map((_, index) => h('th', { scope: 'col' }, index + 1)))),
    h('tbody', '', standings.map((row, index) => h('tr', '', h('td', 'muted', index + 1), h('th', { scope: 'row' }, h('bdi', '', entrantName(row))),
      standings.map(({ entrant }) => h('td', '', drawShare(shares.get(`${row.entrant} ${entrant}`) ?? null)))))))));
}

/** @param {Api.Tournament} tournament */
export function drawStandings(tournament) {
  const { id, format, state, standings, you, is_organiser } = tournament;
  const own = you?.standing;
  const rows = own && !standings.some(({ entrant }) => entrant === own.entrant) ? [...standings, own] : standings;
  const begun = state !== 'waiting';
  const mayRemove = is_organiser && state !== 'finished';
  const columns = /** @type {const} */ ([format === 'duel' ? 'winShare' : 'matchPoints', 'by.games', 'by.score']);
  /** @param {Api.Placing} row */
  const drawRow = (row) => h('tr', row.entrant === you?.entrant ? 'own' : '', h('td', 'muted', begun && row.rank),
    h('th', { scope: 'row' }, h(row.account ? 'a' : 'span', { class: 'player-name', href: row.account && `#/players/${row.player_id}` }, h('bdi', 'name', entrantName(row)))),
    begun && [
      h('td', '', row.match_points === null ? drawShare(row.win_share) : h('b', '', row.match_points.toFixed(1))),
      h('td', '', row.games), h('td', row.score < 0 ? 'loss' : 'gain', signed(row.score)),
    ],
    mayRemove && h('td', '', button('×', () => openRemove(id, row), { class: 'square quiet remove', 'aria-label': t('removeEntrant') })));
  return [
    panel(t(begun ? 'standings' : 'entrants'),
      rows.length ? h('table', { id: 'standings', class: 'standings' },
        begun && h('thead', '', h('tr', '', h('td'), h('th', { scope: 'col' }, t('player')), columns.map((key) => h('th', { scope: 'col' }, t(key))))),
        h('tbody', '', rows.map(drawRow))) : h('p', 'empty', t('noEntrants')),
      begun && h('small', '', t(format === 'duel' ? 'winShareHelp' : 'matchPointsHelp'), state === 'running' && ` ${t('standingsSoFar')}`),
      begun && h('div', 'row', h('a', { id: 'csv', class: 'button', href: `api/v1/tournaments/${id}?format=csv`, download: 'standings.csv' }, t('download', { extension: 'csv' })))),
    tournament.pairs.length > 0 && drawPairs(tournament),
  ];
}
