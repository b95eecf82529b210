import { h, withVariables } from '../lib/dom.js';
import { percent, signed, t, term } from '../lib/i18n.js';
import { panel } from '../lib/widgets.js';
import { me } from '../player/session.js';

/** @param {number | null} share */
const shareText = (share) => (share === null ? '–' : percent(share));
/** @param {number | null} share */
const bar = (share) => withVariables(h('span', 'bar'), { share: share ?? 0 });

/** A bar chart that is also a table, for screen readers. @param {{label: string, length: number | null, value: string, note: string}[]} rows */
export function drawBars(rows) {
  return h('table', 'bars', rows.map(({ label, length, value, note }) => h('tr', '',
    h('th', { scope: 'row' }, label), h('td', 'length', bar(length)), h('td', '', h('b', '', value)), h('td', 'muted', note))));
}

/** Guests without a name are told apart by the start of their ids. @param {Api.PlayerStats} player */
function nameOf({ name, bot, player_id }) {
  if (bot) return t('botSeat', { level: term(`bot.${bot}`, bot) });
  return name ?? t(player_id === me?.id ? 'unnamedSelf' : 'unnamed', { id: player_id?.slice(0, 4) ?? '' });
}

/** @param {Api.Stats} stats */
function drawPlayers({ players, player_count }) {
  /** @param {Api.RoleStats} role */
  const cell = ({ games, win_share, mean_score }) => h('td', '', games ? [
    h('b', '', shareText(win_share)), bar(win_share), h('small', '', t('roleFacts', { n: games, mean: signed(mean_score ?? 0, 1) })),
  ] : '–');
  return [
    h('table', { id: 'players' },
      h('tr', '', /** @type {const} */ (['player', 'overall', 'landlord', 'farmer']).map((key) => h('th', { scope: 'col' }, t(key)))),
      players.map((player) => h('tr', '', h('th', { scope: 'row' }, player.account
        ? h('a', { class: 'link', href: `#/players/${player.player_id}` }, h('bdi', '', nameOf(player))) : h('bdi', '', nameOf(player))), [player.total, player.landlord, player.farmer].map(cell)))),
    player_count > players.length && h('p', 'muted', t('playersShown', { shown: players.length, n: player_count })),
  ];
}

/** @param {Api.Stats} stats */
export function drawStats(stats) {
  if (!stats.played_out) return h('p', 'panel empty', t('noStats'));
  const kinds = stats.kinds.filter((kind) => kind.plays).sort((a, b) => b.plays - a.plays);
  /** @param {string} label @param {string | number} value */
  const figure = (label, value) => h('div', 'panel figure', h('dt', '', label), h('dd', '', value));
  return [
    h('dl', 'figures', figure(t('gamesPlayed'), stats.played_out), figure(t('landlordShare'), shareText(stats.landlord_share)),
      figure(t('bombsPerGame'), (stats.bombs_per_game ?? 0).toFixed(2)), figure(t('springs'), stats.springs)),
    h('div', 'columns',
      h('div', 'stack',
        panel(t('winsByBid'), drawBars(stats.bids.map(({ bid, games, landlord_share }) => (
          { label: t('move.bid', { bid }), length: landlord_share, value: shareText(landlord_share), note: t('gameCount', { n: games }) })))),
        panel(t('winsByPlayer'), drawPlayers(stats))),
      panel(t('kindsPlayed'), drawBars(kinds.map(({ kind, plays, share }) => (
        { label: t(`kind.${kind}`), length: plays / kinds[0].plays, value: `${(100 * (share ?? 0)).toFixed(1)}%`, note: String(plays) }))))),
  ];
}
