import { ranksText } from '../cards/card.js';
import { playName } from '../cards/moves.js';
import { api } from '../lib/api.js';
import { capitalized, sentenceText, t } from '../lib/i18n.js';
import { report } from '../lib/notices.js';
import { coalesced } from '../lib/timing.js';

const BOMB = 5;

/** @param {Api.Play} play */
export function legalPlay(play) {
  return { legal: true, text: capitalized(playName(play)), play };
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

    /** @param {Api.View} view @param {number[]} cards @returns {{legal: boolean, text: string, play?: Api.Play} | undefined} */
    judge({ options, to_beat, you, turn, seats }, cards) {
      const against = turn === you?.seat ? to_beat?.cards : undefined;
      const key = `${ranksText(cards, rules.decks)} against ${against}`;
      const answer = validations(key, () => api('/hands/validate', { ...call, body: { rules: rules.name, options, cards, against } }));
      if (!answer) return undefined;
      if (answer.code || !answer.play) return { legal: false, text: sentenceText(answer.reason ?? '', answer.params) };
      if (answer.play.type === BOMB && you && seats[you.seat].bombs_left === 0) return { legal: false, text: t('noBombsLeft') };
      return legalPlay(answer.play);
    },

    /** @param {Api.View} view on the player's turn in the play */
    mustPass({ id, seq, to_beat }) {
      const first = to_beat && firstMoves(`move ${seq}`, () => api(`/games/${id}/legal-moves?limit=1`, call))?.data[0];
      return first?.seq === seq && first.action === 'pass';
    },

    /** @param {Api.View} view @param {number[]} hand */
    groups({ options }, hand) {
      const answer = arrangements(`hand ${hand}`, () => api('/hands/arrange', { ...call, body: { rules: rules.name, options, hand } }));
      const order = (/** @type {Api.Play} */ play) => (play.type === BOMB ? 100 * play.size + (play.kind === 'rocket' ? 1000 : 0) : 0) + play.rank;
      return answer && [...answer.plays].sort((a, b) => order(a) - order(b)).map((play) => play.cards);
    },
  };
}
