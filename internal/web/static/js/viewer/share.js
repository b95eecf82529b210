import { playerName } from '../cards/moves.js';
import { loadRules } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { field, guarded, linkBox, openDialog, select } from '../lib/widgets.js';
import { botSelect } from '../lobby/fields.js';
import { startFixed } from '../lobby/start.js';

/** @param {Api.GameRecord} record @param {number} step */
export function openShare({ id }, step) {
  /** @param {string} format @param {string} extension */
  const download = (format, extension) => h('a', {
    id: `download-${format}`, class: 'button', href: `api/v1/replays/${id}?format=${format}`, download: `doudizhu-${id}.${extension}`,
  }, t('download', { extension }));
  const label = t('linkToStep', { n: step });
  openDialog(t('share'), h('p', '', label), linkBox(label, `#/replays/${id}/${step}`), h('div', 'row', download('text', 'txt'), download('json', 'json')));
}

/** Asks which seat to take in a new game that starts at a step. @param {Api.GameRecord} record @param {number} step before the end */
export async function openFork(record, step) {
  const seat = select('fork-seat', record.seats.map((player) => [player.seat, playerName(player)]), record.moves[step].seat);
  const level = botSelect('fork-level', (await loadRules()).bots);
  const fork = () => startFixed(`/replays/${record.id}/fork`, { step }, { count: record.seats.length, own: Number(seat.value), bot: level.value });
  openDialog(t('playFromHere'), h('form', { class: 'stack', onsubmit: guarded(fork) },
    h('p', 'muted', t('forkHelp', { n: step })), h('div', 'fields', field(t('takeSeatOf'), seat), field(t('botLevel'), level)),
    h('button', { id: 'start-fork', class: 'primary' }, t('playNow'))));
}
