import { drawFan } from '../cards/card.js';
import { playerName } from '../cards/moves.js';
import { h } from '../lib/dom.js';
import { sentenceText, t } from '../lib/i18n.js';
import { recall } from '../lib/storage.js';
import { openDialog } from '../lib/widgets.js';
import { drawDownload } from './share.js';
import { commitmentOf, shuffle } from './shuffle.js';

/** @typedef {[key: import('../lib/i18n.js').Key, holds: boolean, detail?: string]} Check */

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Check[]} checks */
function drawChecks(checks) {
  const sound = checks.every(([, holds]) => holds);
  return [
    h('p', { id: 'check-verdict', class: sound ? 'sound' : 'problem' }, t(sound ? 'check.sound' : 'check.unsound')),
    h('ul', 'checks', checks.map(([key, holds, detail]) => h('li', { 'data-check': key, class: holds ? 'holds' : 'fails' },
      h('b', { role: 'img', 'aria-label': t(holds ? 'value.true' : 'value.false') }, holds ? '✓' : '✗'), h('span', '', t(key), detail && h('small', '', detail))))),
  ];
}

/**
 * Deals again in the browser, and holds that against the record and against what this browser saw.
 * @param {Api.GameRecord} record @param {Api.Rules} rules @param {Api.Verdict} soundness the server's own check
 */
function drawShuffleCheck({ id, seed, commitment, seats, deal, source }, rules, { ok, detail, params }) {
  const seen = recall(id);
  /** @type {Check} */
  const stored = ['check.stored', ok, detail && sentenceText(detail, params)];
  if (seed === null) {
    const promised = source === 'server' || source === 'seed' || commitment || seen.commitment;
    if (promised) return drawChecks([['check.hasSeed', false], stored]);
    return [h('p', '', t('check.noSeed')), ...(ok ? [] : drawChecks([stored]))];
  }
  const hash = commitmentOf(seed);
  const again = shuffle(seed, seats.map((seat) => seat.entropy), deal.number, rules);

  /** @type {Check[]} */
  const checks = [
    ['check.record', hash === commitment],
    ['check.deal', same([again.hands, again.kitty, again.first_bidder], [deal.hands, deal.kitty, deal.first_bidder])],
  ];
  if (seen.commitment) checks.unshift(['check.seen', hash === seen.commitment]);
  if (seen.seat !== undefined && seen.entropy) checks.push(['check.entropy', seats[seen.seat]?.entropy === seen.entropy]);
  if (seen.seat !== undefined && seen.dealt?.number === deal.number) checks.push(['check.hand', same(again.hands[seen.seat], seen.dealt.hand)]);

  /** @param {string} label @param {Node | undefined | ''} value */
  const fact = (label, value) => (value ? [h('dt', '', h('bdi', '', label)), h('dd', '', value)] : []);
  return [
    ...drawChecks([...checks, stored]),
    !seen.commitment && h('p', 'muted', t(source === 'server' ? 'check.unseen' : 'check.chosen')),
    h('dl', 'facts',
      fact(t('check.seed'), h('code', '', seed)), fact('SHA-256', h('code', '', hash)),
      fact(t('check.seenAtStart'), seen.commitment && h('code', '', seen.commitment)),
      seats.flatMap((seat) => fact(playerName(seat), drawFan(again.hands[seat.seat] ?? [], rules.decks))),
      fact(t('kitty'), drawFan(again.kitty, rules.decks))),
  ];
}

/** @param {Api.GameRecord} record @param {Api.Rules} rules @param {Api.Verdict} soundness */
export function openShuffleCheck(record, rules, soundness) {
  openDialog(t('checkShuffle'), drawShuffleCheck(record, rules, soundness));
}

/** What there is to show of a game that does not replay. @param {Api.GameRecord} record @param {Api.Rules} rules @param {Api.Verdict} soundness */
export function drawDamage(record, rules, soundness) {
  return h('section', { id: 'damage', class: 'panel narrow' }, h('h1', '', t('damaged')), drawShuffleCheck(record, rules, soundness),
    h('div', 'row', drawDownload(record.id, 'json', 'json')));
}
