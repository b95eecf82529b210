import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { randomSecret, saveSettings, settings } from '../lib/storage.js';
import { button, field, guarded, openDialog, panel } from '../lib/widgets.js';

/** A club is a collection. The page writes its label as a name and a secret, so that the link says it all. @param {string} label */
export function clubName(label) {
  return label.replace(/~[0-9a-f]{32}$/, '');
}

/** @param {string} label */
export function clubRoute(label) {
  return `#/club?${new URLSearchParams({ label })}`;
}

/** @param {string} label @param {boolean} kept whether this browser lists the club */
export function keepClub(label, kept) {
  saveSettings({ clubs: [...(kept ? [label] : []), ...settings.clubs.filter((other) => other !== label)] });
}

function openNewClub() {
  const name = h('input', { id: 'club-name', required: true, maxlength: 40, pattern: '.*\\S.*' });
  const make = () => (location.hash = clubRoute(`${name.value.trim()}~${randomSecret()}`));
  openDialog(t('makeClub'), h('form', { class: 'stack', onsubmit: guarded(make) },
    field(t('clubName'), name), h('button', { id: 'make-club', class: 'primary' }, t('makeClub'))));
}

/** The clubs whose links this browser has opened. */
export function drawClubs() {
  /** @param {string} label */
  const drawClub = (label) => h('li', '', h('a', { class: 'game', href: clubRoute(label) },
    h('span', 'about', h('b', '', h('bdi', '', clubName(label)))), h('span', 'go', t('enterClub'))));
  return panel(t('clubList'),
    settings.clubs.length ? h('ul', { id: 'club-list', class: 'games' }, settings.clubs.map(drawClub)) : h('p', 'muted', t('clubsHelp')),
    h('div', 'row', button(t('makeClub'), openNewClub, { id: 'new-club' })));
}
