import { api, loadRules, rulesIn, withQuery } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { report } from '../lib/notices.js';
import { button, panel } from '../lib/widgets.js';
import { startFixed } from '../lobby/start.js';
import { botAmong, botsFor } from '../lobby/variants.js';

/** Plays a board of a finished tournament, in a solo's seat and among its bots. @param {Api.Tournament} tournament @param {Api.Board} board */
export async function practise({ rules, options }, { seed }) {
  const list = await loadRules();
  await startFixed('/games', { rules, options, seed }, { count: rulesIn(list, rules).seats, own: 0, bot: botAmong('strong', botsFor({ rules, options }, list)) });
}

/** Yesterday's deals, for a guest, who cannot enter today's. @param {Api.Tournament} today @param {AbortSignal} signal */
export function drawPractice({ rules }, signal) {
  const deals = h('div', { id: 'practice', class: 'row' });
  api(withQuery('/tournaments/daily', { rules, day: 'yesterday' }), { signal }).then((/** @type {Api.Tournament} */ tournament) => {
    fill(deals, tournament.board_list.map((board) => button(t('boardNumber', { n: board.board + 1 }), () => practise(tournament, board))));
  }).catch(report);
  return panel(t('practice'), h('p', 'muted', t('practiceHelp')), deals);
}
