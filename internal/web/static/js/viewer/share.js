import { playerName } from '../cards/moves.js';
import { loadRules } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { recall, remember } from '../lib/storage.js';
import { field, guarded, linkBox, openDialog, select } from '../lib/widgets.js';
import { botSelect, drawBotsNote } from '../lobby/fields.js';
import { startFixed } from '../lobby/start.js';
import { botsFor } from '../lobby/variants.js';

/** @param {string} id @param {string} format @param {string} extension */
export function drawDownload(id, format, extension) {
  return h('a', {
    id: `download-${format}`, class: 'button', href: `api/v1/replays/${id}?format=${format}`, download: `doudizhu-${id}.${extension}`,
  }, t('download', { extension }));
}

/** @param {Api.GameRecord} record @param {number} step */
export function openShare({ id }, step) {
  const label = t('linkToStep', { n: step });
  openDialog(t('share'), h('p', '', label), linkBox(label, `#/replays/${id}/${step}`), h('div', 'row', drawDownload(id, 'text', 'txt'), drawDownload(id, 'json', 'json')));
}

/**
 * The link from a fork to the step at which it began. The server tells that only after the end, so the browser that made the fork keeps it.
 * @param {string} id @param {Api.Fork | null} [told] by the server
 */
export function drawWayBack(id, told) {
  const fork = told ?? recall(id).forkedFrom;
  return fork && h('a', { class: 'button way-back', href: `#/replays/${fork.game_id}/${fork.step}` }, t('backToOriginal'));
}

/** Asks which seat to take in a new game that starts at a step. @param {Api.GameRecord} record @param {number} step before the end @param {number} suggested a seat */
export async function openFork(record, step, suggested) {
  const seat = select('fork-seat', record.seats.map((player) => [player.seat, playerName(player)]), suggested);
  const list = await loadRules();
  const level = botSelect('fork-level', botsFor(record, list));
  const fork = async () => {
    const id = await startFixed(`/replays/${record.id}/fork`, { step }, { count: record.seats.length, own: Number(seat.value), bot: level.value });
    remember(id, { forkedFrom: { game_id: record.id, step } });
  };
  openDialog(t('playFromHere'), h('form', { class: 'stack', onsubmit: guarded(fork) },
    h('p', 'muted', t('forkHelp', { n: step + 1 })), h('div', 'fields', field(t('takeSeatOf'), seat), field(t('botLevel'), level)), drawBotsNote(record, list),
    h('button', { id: 'start-fork', class: 'primary' }, t('playNow'))));
}
