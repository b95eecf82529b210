import { drawFan } from '../cards/card.js';
import { playerName } from '../cards/moves.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { recall } from '../lib/storage.js';
import { openDialog } from '../lib/widgets.js';
import { commitmentOf, shuffle } from './shuffle.js';

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Deals again in the browser, and holds that against the record and against what this browser saw. @param {Api.GameRecord} record @param {Api.Rules} rules */
export function openShuffleCheck({ id, seed, commitment, seats, deal, source }, rules) {
  if (seed === null) return openDialog(t('checkShuffle'), h('p', '', t('check.noSeed')));
  const seen = recall(id);
  const hash = commitmentOf(seed);
  const again = shuffle(seed, seats.map((seat) => seat.entropy), deal.number, rules);

  /** @type {[import('../lib/i18n.js').Key, boolean][]} */
  const checks = [
    ['check.record', hash === commitment],
    ['check.deal', same([again.hands, again.kitty, again.first_bidder], [deal.hands, deal.kitty, deal.first_bidder])],
  ];
  if (seen.commitment) checks.unshift(['check.seen', hash === seen.commitment]);
  if (seen.seat !== undefined && seen.entropy) checks.push(['check.entropy', seats[seen.seat].entropy === seen.entropy]);
  if (seen.seat !== undefined && seen.dealt?.number === deal.number) checks.push(['check.hand', same(again.hands[seen.seat], seen.dealt.hand)]);
  const sound = checks.every(([, holds]) => holds);

  /** @param {string} label @param {Node | undefined | ''} value */
  const fact = (label, value) => (value ? [h('dt', '', h('bdi', '', label)), h('dd', '', value)] : []);
  return openDialog(t('checkShuffle'),
    h('p', { id: 'check-verdict', class: sound ? 'sound' : 'problem' }, t(sound ? 'check.sound' : 'check.unsound')),
    h('ul', 'checks', checks.map(([key, holds]) => h('li', { 'data-check': key, class: holds ? 'holds' : 'fails' },
      h('b', { role: 'img', 'aria-label': t(holds ? 'value.true' : 'value.false') }, holds ? '✓' : '✗'), t(key)))),
    !seen.commitment && h('p', 'muted', t(source === 'server' ? 'check.unseen' : 'check.chosen')),
    h('dl', 'facts',
      fact(t('check.seed'), h('code', '', seed)), fact('SHA-256', h('code', '', hash)),
      fact(t('check.seenAtStart'), seen.commitment && h('code', '', seen.commitment)),
      seats.flatMap((seat) => fact(playerName(seat), drawFan(again.hands[seat.seat], rules.decks))),
      fact(t('kitty'), drawFan(again.kitty, rules.decks))));
}
