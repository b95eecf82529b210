import { loadRules } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t, term } from '../lib/i18n.js';
import { settings } from '../lib/storage.js';
import { checkField, field, guarded, panel, select } from '../lib/widgets.js';
import { clubName } from '../ranking/clubs.js';
import { clockSelect, nameField, rulesChoices } from './fields.js';
import { createHouseRules } from './house-rules.js';
import { startGame } from './start.js';

/** @type {import('../main.js').Page} */
export async function newTablePage(root, _signal, query) {
  const list = await loadRules();
  const game = select('rules', rulesChoices(list), undefined, () => {
    if (preset.value) picked.clear();
    preset.value = '';
    showGame();
  });
  const presets = list.presets.map(({ name }) => /** @type {[string, string]} */ ([name, term(`preset.${name}`, name)]));
  const preset = select('preset', [['', t('noPreset')], ...presets], '', () => {
    const chosen = list.presets.find(({ name }) => name === preset.value);
    picked.clear();
    for (const [name, value] of Object.entries(chosen?.options ?? {})) picked.set(name, String(value));
    if (chosen) game.value = chosen.rules;
    showGame();
  });
  const clock = clockSelect();
  const clubs = settings.clubs.map((label) => /** @type {[string, string]} */ ([label, clubName(label)]));
  const club = select('club', [['', t('noClub')], ...clubs], new URLSearchParams(query).get('club'));
  const listed = h('input', { id: 'public', type: 'checkbox', checked: !club.value });
  const hints = h('input', { id: 'hints', type: 'checkbox', checked: true });
  const [seatFields, ruleFields] = [h('div', 'fields'), h('div', 'fields')];
  const bots = list.bots.map((bot) => /** @type {[string, string]} */ ([bot, t('botSeat', { level: term(`bot.${bot}`, bot) })]));
  const otherSeats = Array.from({ length: Math.max(...list.data.map((rules) => rules.seats)) - 1 }, (_, index) => select(`seat-${index + 1}`, [['', t('openSeat')], ...bots]));
  const picked = new Map();
  /** @type {HTMLSelectElement[]} */
  let seats;
  /** @type {ReturnType<typeof createHouseRules>} */
  let houseRules;

  function showGame() {
    const rules = list.data[game.selectedIndex];
    seats = otherSeats.slice(0, rules.seats - 1);
    houseRules = createHouseRules(rules, picked);
    fill(seatFields, nameField(), seats.map((seat, index) => field(t('seatNumber', { n: index + 2 }), seat)));
    fill(ruleFields, houseRules.fields);
  }

  const submit = () => startGame(
    { rules: game.value, options: houseRules.read(), turn_seconds: Number(clock.value) || undefined, public: listed.checked, hints: hints.checked,
      collection: club.value || settings.collection },
    seats.map(({ value }) => (value ? { bot: value } : { open: true })));

  showGame();
  fill(root, h('form', { class: 'stack narrow', onsubmit: guarded(submit) },
    h('h1', '', t('newTable')),
    panel(t('table'), h('div', 'fields', field(t('game'), game), field(t('preset'), preset),
      field(t('clock'), clock), clubs.length > 0 && field(t('club'), club)), seatFields,
      h('div', 'row', checkField(t('listPublicly'), listed), checkField(t('allowHints'), hints))),
    panel(t('houseRules'), ruleFields),
    h('button', { id: 'create', class: 'primary large' }, t('makeTable'))));
}
