import { api, loadRules } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { panel } from '../lib/widgets.js';
import { gameName } from '../lobby/variants.js';
import { me } from '../player/session.js';

const SHOWN = 20;

/** @param {Api.TournamentSummary} tournament */
export function titleOf({ name, day, format }) {
  return day ? t('boardsOf', { day }) : (name ?? t(`format.${format}`));
}

/** @param {Api.TournamentSummary} tournament */
export function stateText({ state, format, round, rounds }) {
  return state === 'running' && format === 'duplicate' ? t('roundOf', { round, rounds }) : t(`state.${state}`);
}

/** @param {string} href @param {string} title @param {string} facts */
function drawLink(href, title, facts) {
  return h('li', '', h('a', { class: 'game', href },
    h('span', 'about', h('b', '', h('bdi', '', title)), h('small', '', facts)), h('span', 'go', t('enterClub'))));
}

/** Links to today's boards of each game. @param {Api.RulesList} list */
export function drawDaily(list) {
  return h('ul', { id: 'daily', class: 'games' }, list.data.map(({ name }) => drawLink(`#/daily/${name}`, t(`rules.${name}`), t('dailyHelp'))));
}

/** @param {Api.TournamentSummary[]} tournaments @param {Api.RulesList} list */
function drawTournaments(tournaments, list) {
  if (!tournaments.length) return h('p', 'empty', t('noTournaments'));
  return h('ul', 'games', tournaments.map((one) => drawLink(`#/tournaments/${one.id}`, titleOf(one),
    [t(`format.${one.format}`), gameName(one, list), stateText(one), t('entrantCount', { n: one.entrant_count })].join(' · '))));
}

/** @type {import('../main.js').Page} */
export async function tournamentsPage(root, signal) {
  const [list, own, listed] = await Promise.all([
    loadRules(), me && api(`/tournaments?mine=true&limit=${SHOWN}`, { signal }), api(`/tournaments?limit=${SHOWN}`, { signal }),
  ]);
  fill(root, h('div', 'stack narrow',
    h('div', 'heading', h('h1', '', t('tournaments')), h('a', { id: 'new-tournament', class: 'button primary', href: '#/tournaments/new' }, t('makeTournament'))),
    h('p', 'muted', t('tournamentsHelp')),
    panel(t('todaysBoards'), drawDaily(list)),
    own?.data.length > 0 && panel(t('yourTournaments'), drawTournaments(own.data, list)),
    panel(t('publicTournaments'), drawTournaments(listed.data, list))));
}
