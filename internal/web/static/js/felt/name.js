import { playerName } from '../cards/moves.js';
import { art, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';

/** A seat's name. An account's leads to its profile, and has a drawn mark that no guest can type. @param {Api.Player} player */
export function drawSeatName(player) {
  const name = playerName(player);
  if (!player.account || !player.player_id) return h('bdi', 'name', name);
  return h('a', { class: 'name account-link', href: `#/players/${player.player_id}`, title: t('accountOf', { name }) }, art('account-mark', 'account-mark'), h('bdi', '', name));
}

/** Marks the server's bots and the accounts of programs, whatever they are called. @param {Api.Player} player */
export function drawBotTag({ bot, account }) {
  return Boolean(bot || account === 'bot') && h('span', 'tag bot', t('botTag'));
}
