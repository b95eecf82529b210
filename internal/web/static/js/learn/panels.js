import { drawMove } from '../cards/moves.js';
import { h } from '../lib/dom.js';
import { sentenceText, t, term } from '../lib/i18n.js';
import { button } from '../lib/widgets.js';
import { drawCost, drawGrade, drawLabelled, isFault } from '../viewer/grades.js';
/** @import { ReadMove } from '../cards/moves.js' */

/**
 * @typedef {{move: Api.Move, verdict: Api.ReviewedMove}} Try
 * @typedef {'first' | 'later' | 'shown'} Outcome when a good move was found, if at all
 */

/** A try and its grade. Its reason may name the better move, so that waits for the answer. @param {Try} tried @param {boolean} withReason @param {Api.Pack} pack */
export function drawTry({ move, verdict }, withReason, pack) {
  const { grade, reason } = verdict;
  return h('div', { id: 'try', class: isFault(verdict) ? 'missed' : 'found' },
    h('div', 'alternatives', drawLabelled(t('yourTry'), move, pack), h('b', '', drawGrade(grade), t(`grade.${grade}`)), drawCost(verdict)),
    withReason && reason && h('p', 'reason', sentenceText(reason.text, reason.params)));
}

/**
 * The end of a lesson: how each fault went, with a link to it.
 * @param {string} id the game @param {{move: ReadMove, verdict: Api.ReviewedMove, outcome: Outcome}[]} faults @param {Api.Pack} pack @param {() => void} again
 */
export function drawSummary(id, faults, pack, again) {
  const found = faults.filter(({ outcome }) => outcome === 'first').length;
  return h('section', { id: 'lesson-end', class: 'panel narrow' },
    h('h1', '', faults.length ? t('foundAtOnce', { found, n: faults.length }) : t('nothingToLearn')),
    h('ul', 'games', faults.map(({ move, verdict, outcome }) => h('li', '', h('a', { class: 'game', href: `#/replays/${id}/${move.seq}` },
      drawGrade(verdict.grade), h('span', 'about', h('span', '', drawMove(move, pack)),
        verdict.reason && h('small', '', term(`fault.${verdict.reason.code}`, ''))),
      h('b', outcome === 'shown' ? 'muted' : 'gain', t(`outcome.${outcome}`)))))),
    h('div', 'row', h('a', { id: 'to-review', class: 'button primary', href: `#/replays/${id}` }, t('review')),
      faults.length > 0 && button(t('learnAgain'), again, { id: 'learn-again' }), h('a', { class: 'button quiet', href: '#/' }, t('lobby'))));
}
