import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';

/** A player's name, with what kind of player it is unless it is a person's account. @param {Api.PlayerName} player */
export function drawName({ name, guest, bot, closed }) {
  const tag = (/** @type {import('../lib/i18n.js').Key} */ key) => h('span', 'tag', t(key));
  return [h('bdi', 'name', name ?? t('guest')), guest && name !== null && tag('guest'), bot && tag('botAccount'), closed && tag('closedAccount')];
}

/** A rating, with a question mark while it rests on few games. @param {{rating: number, provisional: boolean}} rated */
export function ratingText({ rating, provisional }) {
  return `${Math.round(rating)}${provisional ? '?' : ''}`;
}
