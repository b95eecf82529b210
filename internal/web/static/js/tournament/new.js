import { create, loadRules } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t, term } from '../lib/i18n.js';
import { settings } from '../lib/storage.js';
import { checkField, field, guarded, panel, select } from '../lib/widgets.js';
import { clockSelect, rulesChoices } from '../lobby/fields.js';
import { createHouseRules } from '../lobby/house-rules.js';
import { needPlayer } from '../player/session.js';

const FORMATS = /** @type {const} */ (['duplicate', 'solo', 'duel']);

/** @param {string} id @param {number} value @param {number} max */
const countInput = (id, value, max) => h('input', { id, type: 'number', required: true, min: 1, max, value });

/** @type {import('../main.js').Page} */
export async function newTournamentPage(root) {
  needPlayer();
  const list = await loadRules();
  const name = h('input', { id: 'title', maxlength: 64, placeholder: t('optional') });
  const format = select('format', FORMATS.map((one) => [one, t(`format.${one}`)]), undefined, showFormat);
  const game = select('rules', rulesChoices(list), undefined, showGame);
  const [boards, rounds, clock] = [countInput('boards', 4, 1000), countInput('rounds', 3, 50), clockSelect()];
  const ends = h('input', { id: 'ends', type: 'datetime-local' });
  const listed = h('input', { id: 'public', type: 'checkbox' });
  const bots = list.bots.map((bot) => h('input', { id: `enter-${bot}`, type: 'checkbox', value: bot }));
  const [help, ruleFields, roundsField] = [h('p', 'muted'), h('div', 'fields'), field(t('rounds'), rounds)];
  const picked = new Map();
  /** @type {ReturnType<typeof createHouseRules>} */
  let houseRules;

  function showFormat() {
    const solo = format.value === 'solo';
    help.textContent = t(`format.${FORMATS[format.selectedIndex]}.help`);
    roundsField.hidden = rounds.disabled = format.value !== 'duplicate';
    // Where others wait for a move, a no-show must not hold them up.
    clock.options[0].disabled = !solo;
    clock.value = solo ? '' : clock.value || '30';
  }

  function showGame() {
    houseRules = createHouseRules(list.data[game.selectedIndex], picked);
    fill(ruleFields, houseRules.fields);
  }

  async function submit() {
    const { id } = await create('/tournaments', {
      name: name.value, format: format.value, rules: game.value, options: houseRules.read(), public: listed.checked,
      boards: boards.valueAsNumber, rounds: rounds.disabled ? 1 : rounds.valueAsNumber,
      turn_seconds: Number(clock.value) || undefined, ends_at: ends.value ? new Date(ends.value).toJSON() : undefined,
      bot_pause_ms: format.value === 'duel' ? 0 : settings.pace, entrants: bots.filter(({ checked }) => checked).map(({ value }) => ({ bot: value })),
    });
    location.hash = `#/tournaments/${id}`;
  }

  showFormat();
  showGame();
  fill(root, h('form', { class: 'stack narrow', onsubmit: guarded(submit) },
    h('h1', '', t('makeTournament')),
    panel(t('tournament'), h('div', 'fields', field(t('clubName'), name), field(t('format'), format), field(t('game'), game)), help,
      h('div', 'fields', field(t('boardsARound'), boards), roundsField, field(t('clock'), clock), field(t('endsAt'), ends)),
      h('div', 'row', checkField(t('listPublicly'), listed))),
    panel(t('botsThatEnter'), h('div', 'row', bots.map((box) => checkField(term(`bot.${box.value}`, box.value), box)))),
    panel(t('houseRules'), ruleFields),
    h('button', { id: 'create', class: 'primary large' }, t('makeTournament'))));
}
