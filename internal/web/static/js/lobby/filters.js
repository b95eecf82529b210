import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { settings } from '../lib/storage.js';
import { field, forgetFilters, kept, select } from '../lib/widgets.js';
import { me } from '../player/session.js';
import { clubName } from '../ranking/clubs.js';
import { rulesChoices } from './fields.js';

/** Whose games the filters start at. */
let firstScope = 'mine';

/** An imported game has no seat of the player's, so it is only among those made here. */
export function startAtImports() {
  forgetFilters();
  firstScope = 'own';
}

/** The query of each way to deal and to read the cards. */
const VARIANTS = { any: {}, plain: { wild: false, shuffle: 'full' }, wild: { wild: true }, clumped: { shuffle: 'clumped' } };

/** @param {string} screen the name that it is kept under */
export function createVariantFilter(screen) {
  const names = /** @type {(keyof typeof VARIANTS)[]} */ (Object.keys(VARIANTS));
  const control = kept(screen, select('filter-variant', names.map((name) => [name, t(`variant.${name}`)])));
  return { control, read: () => VARIANTS[names[control.selectedIndex]] };
}

/** The fields that choose which finished games to list or count. @param {Api.RulesList} list @param {string} screen */
export function createFilters(list, screen) {
  // The screens share whose games they show.
  const label = kept('games', h('input', { id: 'collection', autocomplete: 'off', maxlength: 255 }));
  const labelField = field(t('collectionLabel'), label);
  /** @type {[value: string, label: string, query: () => {collection?: string, player_id?: string}][]} */
  const scopes = [
    ['mine', t('scope.mine'), () => ({ player_id: me?.id })],
    ['own', t('scope.own'), () => ({ collection: settings.collection })],
    ...settings.clubs.map((collection) => /** @type {typeof scopes[0]} */ ([collection, clubName(collection), () => ({ collection })])),
    ['public', t('scope.public'), () => ({})],
    ['other', t('scope.other'), () => ({ collection: label.value.trim() })],
  ];
  if (!me) scopes.shift();
  const scope = kept('games', select('scope', scopes.map(([value, name]) => [value, name]), firstScope, (value) => (labelField.hidden = value !== 'other')));
  const rules = kept(screen, select('filter-rules', [['', t('bothGames')], ...rulesChoices(list)]));
  const player = kept(screen, h('input', { id: 'filter-player', maxlength: 64, placeholder: t('anybody') }));
  const variant = createVariantFilter(screen);
  const period = createPeriod(screen);
  labelField.hidden = scope.value !== 'other';
  return {
    fields: [field(t('scope'), scope), labelField, field(t('game'), rules), field(t('variant'), variant.control), field(t('player'), player), ...period.fields],
    /** Returns the query, or null while a collection's label is missing. */
    read() {
      const whose = scopes[scope.selectedIndex][2]();
      return whose.collection === '' ? null : { ...whose, ...period.read(), ...variant.read(), rules: rules.value, player: player.value.trim() };
    },
  };
}

/** The start of a day in the reader's time zone, since the server's days are UTC's. @param {string} day @param {number} later in days */
function midnight(day, later) {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + later);
  return time.toJSON();
}

/** A first and a last day, both included. @param {string} screen the name that they are kept under */
export function createPeriod(screen) {
  const [from, to] = ['from', 'to'].map((id) => kept(screen, h('input', { id, type: 'date' })));
  return {
    fields: [field(t('from'), from), field(t('to'), to)],
    read: () => ({ from: from.value && midnight(from.value, 0), to: to.value && midnight(to.value, 1) }),
  };
}
