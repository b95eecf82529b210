import { cardWords } from '../words/cards.js';
import { companyWords } from '../words/company.js';
import { guideWords } from '../words/guide.js';
import { learningWords } from '../words/learning.js';
import { lobbyWords } from '../words/lobby.js';
import { playerWords } from '../words/players.js';
import { puzzleWords } from '../words/puzzles.js';
import { studyWords } from '../words/study.js';
import { tableWords } from '../words/table.js';
import { tournamentWords } from '../words/tournaments.js';
import { settings } from './storage.js';

/** Each entry is [English, Chinese]. {name} takes a value, and {name|one|many} the word that fits a number. */
const words = { ...cardWords, ...companyWords, ...guideWords, ...learningWords, ...lobbyWords, ...playerWords, ...puzzleWords, ...tableWords, ...tournamentWords, ...studyWords };

/** @typedef {keyof typeof words} Key */

export function isChinese() {
  return (settings.language || navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) || 'en').toLowerCase().startsWith('zh');
}

export function locale() {
  return isChinese() ? 'zh-CN' : 'en';
}

/** @param {Key} key @param {Record<string, string | number>} [values] */
export function t(key, values = {}) {
  return words[key][Number(isChinese())].replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) => {
    if (one === undefined) return String(values[name]);
    return values[name] === 1 ? one : many;
  });
}

/** Translates a name that the server chose, and that a newer server may have added. @param {string} key @param {string} fallback */
export function term(key, fallback) {
  return Object.prototype.hasOwnProperty.call(words, key) ? t(/** @type {Key} */ (key)) : fallback;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The server's sentence for a refusal, a hint or a fault. In English it writes cards as TTJJB, and the page spells them as it draws them.
 * @param {string} sentence @param {Api.Params} [params] the values in it
 */
export function sentenceText(sentence, params = {}) {
  const { cards, against, best, kickers, beater, back } = params;
  // In "55 wins 55 more games" the figure must stay one.
  const figures = Object.values(params).filter((value) => typeof value === 'number').map(String);
  const isCards = (/** @type {string} */ word) => [cards, against, best, kickers, beater, back].includes(word) && !figures.includes(word);
  /** @type {Record<string, string>} */
  const names = { T: '10', B: t('smallJoker'), R: t('bigJoker') };
  const spelt = (/** @type {string} */ word) => [...word].map((rank) => names[rank] ?? rank).join(' ');
  return isChinese() ? sentence : capitalized(sentence.replace(/"[^"]*"|\w+/g, (word) => (isCards(word) ? spelt(word) : word)));
}

/** @param {number} share from 0 to 1 */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/** @param {number} score */
export function signed(score, digits = 0) {
  return score.toLocaleString(locale(), { signDisplay: 'exceptZero', maximumFractionDigits: digits }).replace('-', '−');
}

/** @param {string} time */
export function dateText(time) {
  return new Date(time).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' });
}

/** @param {string} time */
export function dayText(time) {
  return new Date(time).toLocaleDateString(locale(), { dateStyle: 'medium' });
}
