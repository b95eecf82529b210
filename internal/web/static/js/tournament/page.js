import { api, asApiError, create, loadRules, retryDelay, withQuery } from '../lib/api.js';
import { fill, h, redraw } from '../lib/dom.js';
import { dateText, t } from '../lib/i18n.js';
import { showConnection } from '../lib/notices.js';
import { settings } from '../lib/storage.js';
import { pause, throwIfAborted } from '../lib/timing.js';
import { whileVisible } from '../lib/visible.js';
import { button, closeDialog, copyBox, guarded, linkBox, openDialog, panel, showAgain } from '../lib/widgets.js';
import { nameField } from '../lobby/fields.js';
import { optionsText } from '../lobby/variants.js';
import { keepName, me, needPlayer } from '../player/session.js';
import { stateText, titleOf } from './list.js';
import { goIfSeated, playNext } from './onward.js';
import { drawPractice } from './practice.js';
import { drawStandings } from './standings.js';

/** A duel's version rises many times a second. */
const UPDATE_GAP_MS = 1000;

/** @param {Api.Tournament} tournament */
function drawEntry({ id, format, state, day, you }) {
  if (you?.removed) return h('p', '', t('youWereRemoved'));
  if (state === 'finished') return null;
  if (you && state === 'waiting') return h('p', { id: 'entered' }, t('entered'));
  if (you && !you.boards_left) return h('p', '', t('allBoardsPlayed'));
  if (you && format !== 'duel') {
    return h('div', 'row', button(t('nextBoard'), () => playNext(id), { id: 'next-board', class: 'primary' }),
      h('span', 'muted', t('boardsLeft', { n: you.boards_left }), format === 'duplicate' && ` ${t('takenToTable')}`));
  }
  if (you || (state === 'running' && format !== 'solo')) return null;
  if (format === 'duel') return h('div', 'stack', h('p', '', t('duelEntry')), copyBox(t('command'), botCommand(id)));
  if (day && (!me || me.guest)) return h('p', '', t('dailyNeedsAccount'), ' ', h('a', { class: 'link', href: '#/me' }, t('makeAccount')));
  const enter = async () => {
    needPlayer();
    await keepName();
    await create(`/tournaments/${id}/join`, { name: me?.guest ? settings.name : undefined });
    showAgain();
  };
  return h('form', { class: 'row entry', onsubmit: guarded(enter) }, nameField(), h('button', { id: 'enter', class: 'primary' }, t('enter')));
}

/** @param {string} id */
function botCommand(id) {
  return `api bot --url ${new URL('.', location.href).href} --tournament ${id} -- ./mybot`;
}

/** @param {Api.Tournament} tournament */
function drawOrganising({ id, state }) {
  const finish = () => api(`/tournaments/${id}/finish`, { body: {} }).then(closeDialog);
  const confirm = () => openDialog(t('finishNow'), h('p', '', t('finishHelp')), button(t('finishNow'), finish, { id: 'really-finish', class: 'danger' }));
  return h('div', 'row',
    state === 'waiting' && button(t('startTournament'), () => api(`/tournaments/${id}/start`, { body: {} }), { id: 'begin', class: 'primary' }),
    button(t('finishNow'), confirm, { id: 'finish' }));
}

/** @param {Api.Tournament} tournament */
function drawBoards({ id, board_list, commitment, seed }) {
  return panel(t('boards'), h('p', 'muted', t('boardsHelp')),
    h('div', { id: 'board-list', class: 'row' }, board_list.map(({ board, visible }) => (
      visible ? h('a', { class: 'button board-link', href: `#/tournaments/${id}/boards/${board}` }, board + 1) : h('button', { class: 'board-link', disabled: true }, board + 1)))),
    h('small', 'secret', t('seedCommitment'), ' ', h('code', '', commitment)),
    seed && h('small', 'secret', t('seedShown'), ' ', h('code', '', seed)));
}

/** Tells each version of a tournament until it has finished. @param {string} id @param {AbortSignal} signal @param {(tournament: Api.Tournament) => Promise<void>} onVersion */
async function follow(id, signal, onVersion) {
  /** @type {Api.Tournament | undefined} */
  let latest;
  while (latest?.state !== 'finished') {
    try {
      const query = latest ? { wait: 50, after_version: latest.version } : {};
      latest = /** @type {Api.Tournament} */ (await api(withQuery(`/tournaments/${id}`, query), { signal }));
    } catch (cause) {
      throwIfAborted(signal);
      if (asApiError(cause).lasting) throw cause;
      showConnection(false);
      await pause(retryDelay(3, asApiError(cause)), signal);
      continue;
    }
    showConnection(true);
    await onVersion(latest);
    await pause(UPDATE_GAP_MS, signal);
  }
}

/** @type {import('../main.js').Page} */
export async function tournamentPage(root, signal, id) {
  const list = await loadRules();
  const [heading, facts, entry, practice, standings, boards] = [h('div', 'heading'), ...Array.from({ length: 5 }, () => h('div', 'stack'))];
  const page = h('div', { id: 'tournament', class: 'stack narrow' }, heading, h('section', 'panel', facts, entry), practice, standings, boards);
  await whileVisible((shown) => follow(id, shown, async (tournament) => {
    const { format, state, round, day, you, is_organiser, ends_at } = tournament;
    if (!page.isConnected) fill(root, page);
    redraw(heading, [state, round], () => [h('h1', 'player-name', h('bdi', 'name', titleOf(tournament))), h('span', 'tag gold', stateText(tournament))]);
    redraw(facts, state, () => [
      h('p', '', t(`format.${format}.help`)),
      h('p', 'muted', [t('boardCount', { n: tournament.board_list.length }), optionsText(tournament, list), ends_at && t('endsOn', { time: dateText(ends_at) })].filter(Boolean).join(' · ')),
      !day && state !== 'finished' && linkBox(t('inviteLink'), `#/tournaments/${id}`),
      is_organiser && state !== 'finished' && drawOrganising(tournament),
    ]);
    redraw(entry, [state, you?.removed, you?.boards_left], () => drawEntry(tournament));
    redraw(practice, state, () => Boolean(day) && state !== 'finished' && (!me || me.guest) && drawPractice(tournament, signal));
    redraw(standings, [state, tournament.standings, you], () => drawStandings(tournament));
    redraw(boards, [state, tournament.board_list], () => drawBoards(tournament));
    await goIfSeated(tournament, shown);
  }), signal);
}

/** Today's boards, whose address stays the same from day to day. @type {import('../main.js').Page} */
export async function dailyPage(root, signal, rules) {
  const { id } = await api(withQuery('/tournaments/daily', { rules }), { signal });
  await tournamentPage(root, signal, id);
}
