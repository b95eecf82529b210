import { ranksText, readAs } from '../cards/card.js';
import { playName } from '../cards/moves.js';
import { packOf } from '../felt/felt.js';
import { api } from '../lib/api.js';
import { capitalized, sentenceText, t } from '../lib/i18n.js';
import { report } from '../lib/notices.js';
import { coalesced } from '../lib/timing.js';

const BOMB = 5;
const GRADES = ['soft', 'hard', 'pure'];

/** What a selection is. Only wild cards give it more than one reading. @typedef {{legal: boolean, text: string, readings: Api.Play[]}} Verdict */

/** @param {Api.Play[]} readings @returns {Verdict} */
export function legalPlay(readings) {
  return { legal: true, text: readings.length > 1 ? t('severalReadings', { n: readings.length }) : capitalized(playName(readings[0])), readings };
}

/** @param {string} text why @returns {Verdict} */
const illegalPlay = (text) => ({ legal: false, text, readings: [] });

/** The game, for the routes under /hands. No card is wild until the rank is turned up. @param {Api.View} view */
function gameOf({ rules, options, wild_rank }) {
  return wild_rank === null ? { rules, options: { ...options, wild: false } } : { rules, options, wild_rank };
}

/**
 * Asks the server what the page must not work out for itself: what a selection is, whether anything
 * beats the play on the table, and how the hand splits. Each question answers undefined until the
 * answer is here, and onAnswer is called then.
 * @param {Api.Rules} rules @param {{token?: string, signal: AbortSignal}} call @param {() => void} onAnswer
 */
export function createAdviser(rules, call, onAnswer) {
  /** @type {Set<string>} */
  const failed = new Set();

  /** One kind of question, of which only the latest is worth asking. @template T */
  function topic() {
    /** @type {Map<string, T>} */
    const answers = new Map();
    /** @type {{key: string, ask: () => Promise<T>}} */
    let wanted;
    const fetchWanted = coalesced(async () => {
      const { key, ask } = wanted;
      if (answers.has(key) || failed.has(key)) return;
      try {
        answers.set(key, await ask());
      } catch (error) {
        failed.add(key);
        throw error;
      }
      onAnswer();
    }, report);
    return (/** @type {string} */ key, /** @type {() => Promise<T>} */ ask) => {
      wanted = { key, ask };
      if (!answers.has(key)) fetchWanted();
      return answers.get(key);
    };
  }

  const validations = /** @type {typeof topic<Api.Validation>} */ (topic)();
  const firstMoves = /** @type {typeof topic<Api.List<Api.Move>>} */ (topic)();
  const arrangements = /** @type {typeof topic<{plays: (Api.Play & {cards: number[]})[]}>} */ (topic)();

  return {
    /** Lets the questions that failed be asked again. */
    retry: () => failed.clear(),

    /** @param {Api.View} view @param {number[]} cards @returns {Verdict | undefined} */
    judge(view, cards) {
      const { to_beat, you, turn, seats } = view;
      const against = to_beat && turn === you?.seat ? { against: to_beat.cards, against_as: to_beat.play?.text } : undefined;
      const key = `${ranksText(cards, rules.decks)} against ${against?.against}`;
      const answer = validations(key, () => api('/hands/validate', { ...call, body: { ...gameOf(view), cards, ...against } }));
      if (!answer) return undefined;
      const readings = answer.legal_readings ?? answer.readings;
      if (!readings.length) return illegalPlay(sentenceText(answer.reason ?? '', answer.params));
      if (readings[0].type === BOMB && you && seats[you.seat].bombs_left === 0) return illegalPlay(t('noBombsLeft'));
      return legalPlay(readings);
    },

    /** @param {Api.View} view on the player's turn in the play */
    mustPass({ id, seq, to_beat }) {
      const first = to_beat && firstMoves(`move ${seq}`, () => api(`/games/${id}/legal-moves?limit=1`, call))?.data[0];
      return first?.seq === seq && first.action === 'pass';
    },

    /** @param {Api.View} view @param {number[]} hand */
    groups(view, hand) {
      const answer = arrangements(`hand ${hand} wild ${view.wild_rank}`, () => api('/hands/arrange', { ...call, body: { ...gameOf(view), hand } }));
      const order = (/** @type {Api.Play} */ play) => (play.type === BOMB ? 100 * (play.size + GRADES.indexOf(play.grade ?? 'soft')) + (play.kind === 'rocket' ? 1000 : 0) : 0) + play.rank;
      return answer && [...answer.plays].sort((a, b) => order(a) - order(b)).map((play) => readAs(play.cards, play, packOf(rules, view)).map(({ card }) => card));
    },
  };
}
