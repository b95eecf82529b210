import { playName } from '../cards/moves.js';
import { api, ApiError, loadRules } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { capitalized, t } from '../lib/i18n.js';
import { lastOf } from '../lib/lists.js';
import { explain, isAbort } from '../lib/notices.js';
import { anySignal } from '../lib/timing.js';
import { button, field, guarded, select } from '../lib/widgets.js';
import { rulesChoices } from '../lobby/fields.js';
import { drawSolution } from './line.js';
import { createVariantFields } from './variants.js';

const MOST_HANDS = 4;
/** In each, one first move alone wins. */
const EXAMPLES = ['hand=6+8+8+J+B&hand=7+J+J+A', 'hand=7+8+8+10+J+J+K+B+R&hand=8+9+9+Q+Q+K+A+2', 'hand=3+4+6+9+10+2&hand=5+6+8+J&hand=3+4+J'];

/** @param {string} id @param {string | null} value */
function cardsInput(id, value) {
  return h('input', { id, value, maxlength: 200, autocomplete: 'off', autocapitalize: 'characters', spellcheck: 'false' });
}

/** The server counts hands from 0 and calls the fields by their names in JSON, and the form does neither. @param {unknown} error */
function explainInForm(error) {
  const { reason, params = {} } = error instanceof ApiError ? error : new ApiError({});
  if (reason === 'puzzle_hand_size') return t('handSize', { n: Number(params.seat) + 1, most: Number(params.most), has: Number(params.has) });
  if (reason === 'puzzle_landlord' || reason === 'puzzle_against_seat') return t('noSuchHand', { n: Number(params.given) + 1 });
  return explain(error).replace(/^hands\.(\d)/i, (_, seat) => t('handNumber', { n: Number(seat) + 1 }))
    .replace(/^hands\b/i, t('theHands')).replace(/^against(_as)?\b/i, t('playToBeat'));
}

/** @type {import('../main.js').Page} */
export async function endgamePage(root, signal, query = '') {
  const list = await loadRules();
  const given = new URLSearchParams(query);
  const numbered = Array.from({ length: MOST_HANDS }, (_, seat) => /** @type {[number, string]} */ ([seat, t('handNumber', { n: seat + 1 })]));
  const game = select('rules', rulesChoices(list), given.get('rules') ?? 'one-deck', () => variants.show(list.data[game.selectedIndex]));
  const inputs = numbered.map(([seat]) => Object.assign(cardsInput(`hand-${seat}`, given.getAll('hand')[seat]), { required: seat < 2 }));
  const landlord = select('endgame-landlord', numbered, given.get('landlord'));
  const against = cardsInput('against', given.get('against'));
  const againstSeat = select('against-seat', [['', t('lastHand')], ...numbered.slice(1)], given.get('by'));
  const againstAs = cardsInput('against-as', given.get('as'));
  const variants = createVariantFields(given, againstAs);
  const answer = h('div', { class: 'stack', 'aria-live': 'polite' });
  let shown = new AbortController();

  /** An answer, shown or on its way, is to a position that is no longer in the form. */
  function dropAnswer() {
    shown.abort();
    shown = new AbortController();
    fill(answer);
  }

  /** @param {Api.Play[]} readings those of the play to beat */
  function drawReadings(readings) {
    const choose = (/** @type {Api.Play} */ { text }) => {
      againstAs.value = text;
      return solve();
    };
    return h('section', { id: 'readings-to-beat', class: 'panel' }, h('p', '', t('againstIsAmbiguous')),
      h('div', 'row', readings.map((play) => button(`${capitalized(playName(play))} (${play.text})`, () => choose(play), { 'data-reading': play.text }))));
  }

  async function solve() {
    const rules = list.data[game.selectedIndex];
    const texts = inputs.map((input) => input.value.trim());
    while (lastOf(texts) === '') texts.pop();
    const { rank, as, kinds, address } = variants.read();
    const table = against.value.trim() ? { against: against.value, against_as: as || undefined, against_seat: againstSeat.value ? Number(againstSeat.value) : undefined } : {};
    const fields = [['rules', rules.name], ...texts.map((text) => ['hand', text]), ['landlord', landlord.value], ['against', against.value], ['by', againstSeat.value], ...address];
    history.replaceState(null, '', `#/endgames?${new URLSearchParams(fields.filter(([, value]) => value))}`);
    dropAnswer();
    const wanted = anySignal(signal, shown.signal);
    fill(answer, h('p', 'empty', t('solving')));
    try {
      const body = { rules: rules.name, options: { banned: kinds }, wild_rank: rank, hands: texts, landlord: Number(landlord.value), ...table };
      /** @type {Api.Solution} */
      const solution = await api('/hands/solve', { body, signal: wanted });
      if (!solution.solved) return void fill(answer, h('p', 'problem', t('unsolved')));
      fill(answer, drawSolution(solution, { landlord: Number(landlord.value), pack: { decks: rules.decks, wild: rank } }, wanted));
    } catch (error) {
      if (error instanceof ApiError && error.readings) fill(answer, drawReadings(error.readings));
      else if (!isAbort(error)) fill(answer, h('p', 'problem', explainInForm(error)));
    }
  }

  variants.show(list.data[game.selectedIndex]);
  fill(root, h('div', 'stack narrow', h('h1', '', t('endgames')),
    h('form', { class: 'panel', onsubmit: guarded(solve), oninput: dropAnswer }, h('p', 'muted', t('endgameHelp')),
      h('div', 'fields', inputs.map((input, seat) => field(t(seat ? (seat < 2 ? 'handNumber' : 'optionalHand') : 'firstHand', { n: seat + 1 }), input))),
      h('div', 'fields', field(t('game'), game), field(t('landlord'), landlord), field(t('toBeat'), against), field(t('playedBy'), againstSeat)),
      variants.element,
      h('div', 'row', h('button', { id: 'solve', class: 'primary' }, t('solve')),
        EXAMPLES.map((example, index) => h('a', { class: 'button quiet example', href: `#/endgames?${example}` }, t('example', { n: index + 1 }))))),
    answer));
  if (given.has('hand')) await solve();
}
