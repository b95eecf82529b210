import { SMALL_JOKER, rankName } from '../cards/card.js';
import { fill, h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { field, select } from '../lib/widgets.js';
import { createChecks } from '../lobby/house-rules.js';

/**
 * The endgame form's wild rank and banned plays, as far as the game has them.
 * @param {URLSearchParams} given the address, which names the wild rank as a card does @param {HTMLInputElement} againstAs the reading of the play to beat
 */
export function createVariantFields(given, againstAs) {
  const ranks = Array.from({ length: SMALL_JOKER }, (_, rank) => rankName(rank));
  const wild = select('wild-rank', [['', t('noWildRank')], ...ranks.map((name) => /** @type {[string, string]} */ ([name, name]))], given.get('wild'));
  const wildFields = h('div', 'fields', field(t('wildRank'), wild), field(t('againstAs'), againstAs, t('againstAsHelp')));
  const bannedPlace = h('div');
  /** @type {ReturnType<typeof createChecks> | undefined} */
  let banned;

  return {
    element: h('details', { id: 'more-options', open: given.has('wild') || given.has('ban') }, h('summary', '', t('endgameVariants')), h('div', 'stack', wildFields, bannedPlace)),
    /** @param {Api.Rules} rules */
    show({ options }) {
      const rule = options.find(({ name }) => name === 'banned');
      banned = rule && createChecks(rule, banned?.read() ?? given.getAll('ban'));
      fill(bannedPlace, banned?.element);
      wildFields.hidden = !options.some(({ name, values }) => name === 'wild' && values.includes(true));
    },
    read() {
      const rank = wild.value && !wildFields.hidden ? ranks.indexOf(wild.value) : undefined;
      const [as, kinds] = [rank === undefined ? '' : againstAs.value.trim(), banned?.read() ?? []];
      return { rank, as, kinds, address: [['wild', rank === undefined ? '' : wild.value], ['as', as], ...kinds.map((kind) => ['ban', kind])] };
    },
  };
}
