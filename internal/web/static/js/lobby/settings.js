import { h } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { saveSettings, settings } from '../lib/storage.js';
import { field, openDialog, select } from '../lib/widgets.js';

const KEYS = /** @type {const} */ ([
  ['← →', 'keys.move'], ['Space', 'keys.select'], ['3…9 T J Q K A 2 B R', 'keys.rank'], ['Enter', 'move.play'], ['P', 'move.pass'],
  ['H', 'hint'], ['Esc', 'keys.clear'], ['1 2 3, D', 'keys.bid'], ['S', 'move.show'], ['1…9', 'keys.reading'], ['← → Space N', 'keys.viewer'],
]);

export function openSettings() {
  const paces = select('pace', [[1800, t('pace.slow')], [1000, t('pace.normal')], [450, t('pace.fast')], [0, t('pace.instant')]], settings.pace,
    (pace) => saveSettings({ pace: Number(pace) }));
  const key = h('input', { id: 'api-key', type: 'password', autocomplete: 'off', maxlength: 255, value: settings.apiKey });
  // fetch refuses a header that is not ASCII, which would make every request fail.
  key.addEventListener('input', () => saveSettings({ apiKey: key.value.replace(/[^ -~]/g, '').trim() }));
  openDialog(t('settings'),
    field(t('pace'), paces, t('paceHelp')),
    field(t('apiKey'), key, t('apiKeyHelp')),
    h('h3', '', t('keyboard')),
    h('dl', 'keys', KEYS.flatMap(([keys, meaning]) => [h('dt', '', h('kbd', '', keys)), h('dd', '', t(meaning))])));
}
