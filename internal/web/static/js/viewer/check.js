import { drawFan, rankName } from '../cards/card.js';
import { playerName } from '../cards/moves.js';
import { packOf } from '../felt/felt.js';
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

/** Holds the record's deal against the seed's, and names what differs. @param {ReturnType<typeof shuffle>} again @param {Api.GameRecord} record @returns {Check} */
function checkDeal(again, { deal, seats, options }) {
  const wrong = [
    ...seats.map((player) => !same(again.hands[player.seat], deal.hands[player.seat]) && t('check.handOf', { name: playerName(player) })),
    !same(again.kitty, deal.kitty) && t('check.kitty'),
    again.first_bidder !== deal.first_bidder && t('check.firstBidder'),
  ].filter(Boolean);
  const holds = !wrong.length && again.hands.length === deal.hands.length;
  return [options.shuffle === 'clumped' ? 'check.clumpedDeal' : 'check.deal', holds, wrong.length ? t('check.differs', { parts: wrong.join(t('listComma')) }) : ''];
}

/** @param {Check[0]} key @param {number | undefined} due the seed's wild rank @param {number | undefined} given @returns {Check} */
function checkWildRank(key, due, given) {
  const name = (/** @type {number | undefined} */ rank) => (rank === undefined ? '–' : rankName(rank));
  return [key, due === given, due === given ? '' : t('check.otherWild', { due: name(due), given: name(given) })];
}

/**
 * Deals again in the browser, and holds that against the record and against what this browser saw.
 * @param {Api.GameRecord} record @param {Api.Rules} rules @param {Api.Verdict} soundness the server's own check
 */
function drawShuffleCheck(record, rules, { ok, detail, params }) {
  const { id, seed, commitment, seats, deal, source, options } = record;
  const seen = recall(id);
  /** @type {Check} */
  const stored = ['check.stored', ok, detail && sentenceText(detail, params)];
  if (seed === null) {
    const promised = source === 'server' || source === 'seed' || commitment || seen.commitment;
    if (promised) return drawChecks([['check.hasSeed', false], stored]);
    return [h('p', '', t('check.noSeed')), ...(ok ? [] : drawChecks([stored]))];
  }
  const hash = commitmentOf(seed);
  const again = shuffle(seed, seats.map((seat) => seat.entropy), deal.number, rules, options);
  const pack = packOf(rules, again);

  /** @type {Check[]} */
  const checks = [['check.record', hash === commitment], checkDeal(again, record)];
  if (options.wild) checks.push(checkWildRank('check.wild', again.wild_rank, deal.wild_rank));
  if (seen.wildRank !== undefined) checks.push(checkWildRank('check.wildSeen', again.wild_rank, seen.wildRank));
  if (seen.commitment) checks.unshift(['check.seen', hash === seen.commitment]);
  if (seen.seat !== undefined && seen.entropy) checks.push(['check.entropy', seats[seen.seat]?.entropy === seen.entropy]);
  if (seen.seat !== undefined && seen.dealt?.number === deal.number) checks.push(['check.hand', same(again.hands[seen.seat], seen.dealt.hand)]);

  /** @param {string} label @param {Node | undefined | false | ''} value */
  const fact = (label, value) => (value ? [h('dt', '', h('bdi', '', label)), h('dd', '', value)] : []);
  return [
    ...drawChecks([...checks, stored]),
    !seen.commitment && h('p', 'muted', t(source === 'server' ? 'check.unseen' : 'check.chosen')),
    h('dl', 'facts',
      fact(t('check.seed'), h('code', '', seed)), fact('SHA-256', h('code', '', hash)),
      fact(t('check.seenAtStart'), seen.commitment && h('code', '', seen.commitment)),
      seats.flatMap((seat) => fact(playerName(seat), drawFan(again.hands[seat.seat] ?? [], pack))),
      fact(t('kitty'), drawFan(again.kitty, pack)),
      fact(t('wild'), again.wild_rank !== undefined && h('b', '', rankName(again.wild_rank)))),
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
