import { create, loadRules } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t, term } from '../lib/i18n.js';
import { settings } from '../lib/storage.js';
import { checkField, field, guarded, panel, select } from '../lib/widgets.js';
import { clockSelect, drawBotsNote } from '../lobby/fields.js';
import { createGameChoice } from '../lobby/game-choice.js';
import { botsFor } from '../lobby/variants.js';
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
  const game = createGameChoice(list, null);
  const [boards, rounds, clock] = [countInput('boards', 4, 1000), countInput('rounds', 3, 50), clockSelect()];
  const ends = h('input', { id: 'ends', type: 'datetime-local' });
  const listed = h('input', { id: 'public', type: 'checkbox' });
  const bots = list.bots.map((bot) => h('input', { id: `enter-${bot}`, type: 'checkbox', value: bot }));
  const [help, botFields, roundsField] = [h('p', 'muted'), h('div', 'stack'), field(t('rounds'), rounds)];
  const ableBots = () => bots.filter(({ value }) => botsFor(game.read(), list).includes(value));

  function showFormat() {
    const solo = format.value === 'solo';
    help.textContent = t(`format.${FORMATS[format.selectedIndex]}.help`);
    roundsField.hidden = rounds.disabled = format.value !== 'duplicate';
    // Where others wait for a move, a no-show must not hold them up.
    clock.options[0].disabled = !solo;
    clock.value = solo ? '' : clock.value || '30';
  }

  function showBots() {
    fill(botFields, h('div', 'row', ableBots().map((box) => checkField(term(`bot.${box.value}`, box.value), box))), drawBotsNote(game.read(), list));
  }

  async function submit() {
    const { id } = await create('/tournaments', {
      name: name.value, format: format.value, ...game.read(), public: listed.checked,
      boards: boards.valueAsNumber, rounds: rounds.disabled ? 1 : rounds.valueAsNumber,
      turn_seconds: Number(clock.value) || undefined, ends_at: ends.value ? new Date(ends.value).toJSON() : undefined,
      bot_pause_ms: format.value === 'duel' ? 0 : settings.pace, entrants: ableBots().filter(({ checked }) => checked).map(({ value }) => ({ bot: value })),
    });
    location.hash = `#/tournaments/${id}`;
  }

  showFormat();
  showBots();
  game.element.addEventListener('change', showBots);
  fill(root, h('form', { class: 'stack narrow', onsubmit: guarded(submit) },
    h('h1', '', t('makeTournament')),
    panel(t('tournament'), h('div', 'fields', field(t('clubName'), name), field(t('format'), format)), help,
      h('div', 'fields', field(t('boardsARound'), boards), roundsField, field(t('clock'), clock), field(t('endsAt'), ends)),
      h('div', 'row', checkField(t('listPublicly'), listed))),
    game.element,
    panel(t('botsThatEnter'), botFields),
    h('button', { id: 'create', class: 'primary large' }, t('makeTournament'))));
}
