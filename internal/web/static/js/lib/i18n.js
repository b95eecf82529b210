import { cardWords } from '../words/cards.js';
import { lobbyWords } from '../words/lobby.js';
import { reasonsInChinese } from '../words/reasons.js';
import { refusalInChinese } from '../words/refusals.js';
import { studyWords } from '../words/study.js';
import { tableWords } from '../words/table.js';
import { settings } from './storage.js';

/** Each entry is [English, Chinese]. {name} takes a value, and {name|one|many} the word that fits a number. */
const words = { ...cardWords, ...lobbyWords, ...tableWords, ...studyWords };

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
  return Object.hasOwn(words, key) ? t(/** @type {Key} */ (key)) : fallback;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The server writes cards as TTJJB, and the page as it draws them. A number that counts something is left alone. @param {string} sentence */
function withCardsSpelt(sentence) {
  /** @type {Record<string, string>} */
  const names = { T: '10', B: t('smallJoker'), R: t('bigJoker') };
  return sentence.replace(/(?<!has )\b[2-9TJQKABR]+\b(?! cards| plays|\.\d)/g, (cards) => [...cards].map((rank) => names[rank] ?? rank).join(' '));
}

/** @param {string} code @param {string} detail the server's sentence */
export function refusalText(code, detail) {
  if (code === 'network') return t('noAnswer');
  if (code === 'stale_move') return t('tooLate');
  const showsCards = code === 'does_not_beat' || code === 'not_a_play';
  const text = isChinese() ? refusalInChinese(code, detail) : capitalized(showsCards ? withCardsSpelt(detail) : detail);
  return /X-API-Key/i.test(detail) ? `${text} ${t('keyAdvice')}` : text;
}

/** The reason for a hint or a fault. @param {Api.Reason} reason */
export function reasonText({ code, text }) {
  return (isChinese() && reasonsInChinese[code]) || withCardsSpelt(text);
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
