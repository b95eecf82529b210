import { t } from '../lib/i18n.js';

/**
 * A button that makes a move.
 * @typedef {object} Choice
 * @property {string} id
 * @property {string} label
 * @property {string} key its shortcut
 * @property {boolean} enabled
 * @property {{action: Api.Move['action'], bid?: number, cards?: number[], play?: Api.Play}} move
 */

/**
 * The moves to offer the seat whose turn it is.
 * @param {Api.View} view @param {number[]} playable the selection if it is a legal play, or else none
 * @returns {Choice[]}
 */
export function choicesFor({ phase, options, bid, to_beat, landlord, turn, seats }, playable) {
  /** @param {string} label @returns {Choice} */
  const pass = (label, enabled = true) => ({ id: 'pass', label, key: 'p', enabled, move: { action: 'pass' } });
  /** @param {number} points @param {string} label @param {boolean} enabled @returns {Choice} */
  const raise = (points, label, enabled) => ({ id: `bid-${points}`, label, key: String(points), enabled, move: { action: 'bid', bid: points } });

  if (phase === 'playing') {
    const play = { id: 'play', label: t('move.play'), key: 'enter', enabled: playable.length > 0 };
    const mayShow = options.showing && seats.every(({ played, shown }) => !played.length && !shown);
    /** @type {Choice[]} */
    const show = mayShow ? [{ id: 'show', label: t('move.show'), key: 's', enabled: true, move: { action: 'show' } }] : [];
    return [pass(t('move.pass'), to_beat !== null), ...show, { ...play, move: { action: 'play', cards: playable } }];
  }
  if (phase === 'doubling') {
    const label = t(turn === landlord ? 'redouble' : 'move.double');
    return [pass(t('move.noDouble')), { id: 'double', label, key: 'd', enabled: true, move: { action: 'double' } }];
  }
  if (options.bidding === 'grab') return [pass(t(bid ? 'move.noGrab' : 'move.noBid')), raise(1, t(bid ? 'move.grab' : 'move.call'), true)];
  return [pass(t('move.noBid')), ...[1, 2, 3].map((points) => raise(points, t('move.bid', { bid: points }), points > (bid ?? 0)))];
}

/** The class of a choice's button. @param {Choice} choice */
export function classOf({ id }) {
  return id === 'pass' || id === 'show' ? 'move' : 'move primary';
}

/** What to tell the seat whose turn it is, while it has selected nothing. @param {Api.View} view */
export function promptFor({ phase, to_beat }) {
  if (phase === 'playing') return t(to_beat ? 'promptAnswer' : 'promptLead');
  return t(phase === 'bidding' ? 'promptBid' : 'promptDouble');
}
