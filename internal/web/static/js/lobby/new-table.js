import { loadRules, rulesIn } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { t, term } from '../lib/i18n.js';
import { settings } from '../lib/storage.js';
import { checkField, field, guarded, panel, select } from '../lib/widgets.js';
import { clubName } from '../ranking/clubs.js';
import { clockSelect, drawBotsNote, nameField } from './fields.js';
import { createGameChoice } from './game-choice.js';
import { startGame } from './start.js';
import { botAmong, botsFor } from './variants.js';

/** @type {import('../main.js').Page} */
export async function newTablePage(root, _signal, query) {
  const list = await loadRules();
  const given = new URLSearchParams(query);
  const game = createGameChoice(list, given.get('game'));
  const clock = clockSelect();
  const clubs = settings.clubs.map((label) => /** @type {[string, string]} */ ([label, clubName(label)]));
  const club = select('club', [['', t('noClub')], ...clubs], given.get('club'));
  const listed = h('input', { id: 'public', type: 'checkbox', checked: !club.value });
  const hints = h('input', { id: 'hints', type: 'checkbox', checked: true });
  const seating = h('div', 'stack');
  /** The bot that was chosen for each seat, in any game. @type {string[]} */
  const wanted = [];
  /** @type {HTMLSelectElement[]} */
  let seats;

  function showSeats() {
    const chosen = game.read();
    const bots = botsFor(chosen, list);
    const choices = bots.map((bot) => /** @type {[string, string]} */ ([bot, t('botSeat', { level: term(`bot.${bot}`, bot) })]));
    seats = Array.from({ length: rulesIn(list, chosen.rules).seats - 1 }, (_, index) => select(`seat-${index + 1}`,
      [['', t('openSeat')], ...choices], wanted[index] && botAmong(wanted[index], bots), (bot) => (wanted[index] = bot)));
    fill(seating, h('div', 'fields', nameField(), seats.map((seat, index) => field(t('seatNumber', { n: index + 2 }), seat))), drawBotsNote(chosen, list));
  }

  const submit = () => startGame(
    { ...game.read(), turn_seconds: Number(clock.value) || undefined, public: listed.checked, hints: hints.checked, collection: club.value || settings.collection },
    seats.map(({ value }) => (value ? { bot: value } : { open: true })));

  showSeats();
  game.element.addEventListener('change', showSeats);
  fill(root, h('form', { class: 'stack narrow', onsubmit: guarded(submit) },
    h('h1', '', t('newTable')),
    game.element,
    panel(t('table'), seating, h('div', 'fields', field(t('clock'), clock), clubs.length > 0 && field(t('club'), club)),
      h('div', 'row', checkField(t('listPublicly'), listed), checkField(t('allowHints'), hints))),
    h('button', { id: 'create', class: 'primary large' }, t('makeTable'))));
}
