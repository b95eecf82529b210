import { drawFan } from '../cards/card.js';
import { ApiError, api, loadRules, rulesIn, withQuery } from '../lib/api.js';
import { fill, h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { report } from '../lib/notices.js';
import { forgetSeat, ownGames, recall, rememberView } from '../lib/storage.js';
import { coalesced, every } from '../lib/timing.js';
import { button, field, panel } from '../lib/widgets.js';
import { me } from '../player/session.js';
import { drawDaily } from '../tournament/list.js';
import { botSelect, drawBotsNote, nameField } from './fields.js';
import { createVariantFilter } from './filters.js';
import { drawGames } from './games.js';
import { openGuide } from './guide.js';
import { acceptDrops, openImport } from './import.js';
import { startGame } from './start.js';
import { botAmong, isForPeople } from './variants.js';

const REFRESH_MS = 5000;
const SHOWN = 6;
const MOST_PUBLIC = 20;
const MOST_UNFINISHED = 12;
/** A rocket and a bomb of each game, by its number of decks. */
const SHOWPIECES = [[], [44, 46, 49, 52, 53], [96, 98, 100, 102, 104, 105, 106, 107]];

/** @param {object} game a body for POST /games @param {number} seats @param {string} bot */
function startAmongBots(game, seats, bot) {
  return startGame(game, Array.from({ length: seats - 1 }, () => ({ bot })));
}

/** @param {Api.Rules} rules @param {HTMLSelectElement} level */
function drawQuickStart({ name, decks, seats, hand_size }, level) {
  const start = () => startAmongBots({ rules: name }, seats, level.value);
  const showpiece = drawFan(SHOWPIECES[decks], { decks }, 'showpiece');
  showpiece.ariaHidden = 'true';
  return button([
    showpiece, h('b', 'title', t(`rules.${name}`)), h('span', 'muted', t('gameFacts', { seats, cards: hand_size })), h('span', 'button primary', t('playNow')),
  ], start, { id: `play-${name}`, class: 'quick' });
}

/** @param {Api.Preset} preset @param {Api.RulesList} list @param {HTMLSelectElement} level */
function drawPreset(preset, list, level) {
  const { name, title, description, rules, bots } = preset;
  const start = () => startAmongBots({ preset: name }, rulesIn(list, rules).seats, botAmong(level.value, bots));
  return h('section', { id: `preset-${name}`, class: 'panel preset', 'aria-label': title }, h('h2', '', title), h('p', 'muted', description), drawBotsNote(preset, list),
    h('div', 'row', button(t('playNow'), start, { id: `play-${name}`, class: 'primary' }),
      preset.has_pool && h('a', { id: `online-${name}`, class: 'button', href: `#/online/${name}` }, t('onlineShort')),
      h('a', { id: `new-${name}`, class: 'button', href: `#/new?game=${name}` }, t('friendsShort'))));
}

/** The player's games, and those that this browser holds by token alone, newest first. @param {Api.Summary[]} theirs */
function withHeld(theirs) {
  const held = ownGames().filter((game) => !theirs.some(({ id }) => id === game.id));
  return [...theirs, ...held].sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
}

/** Returns the player's games, and learns what became of the others that were unfinished when this browser last saw them. @param {AbortSignal} signal */
async function catchUp(signal) {
  /** @type {Api.Summary[]} */
  const theirs = me ? (await api(`/me/games?limit=${MOST_UNFINISHED + SHOWN}`, { signal })).data : [];
  for (const { id } of withHeld(theirs).filter((game) => !game.result && !theirs.includes(game)).slice(0, MOST_UNFINISHED).reverse()) {
    try {
      const view = await api(`/games/${id}`, { token: recall(id).token, signal });
      if (view.you) rememberView(view);
      else forgetSeat(id);
    } catch (error) {
      if (!(error instanceof ApiError && ['not_found', 'unauthorized'].includes(error.code))) throw error;
      forgetSeat(id);
    }
  }
  return theirs;
}

/** @type {import('../main.js').Page} */
export async function lobbyPage(root, signal) {
  const list = await loadRules();
  const level = botSelect('level', list.bots);
  const [own, open, live] = ['own-games', 'open-tables', 'live-games'].map((id) => h('div', { id }, h('p', 'empty', t('loading'))));
  /** @param {HTMLElement} into @param {Api.Summary[]} games @param {string} none */
  const show = (into, games, none) => redraw(into, games, () => drawGames(games, list, none));
  const showOwn = (/** @type {Api.Summary[]} */ theirs) => {
    const games = withHeld(theirs);
    const unfinished = games.filter((game) => !game.result).slice(0, MOST_UNFINISHED);
    show(own, [...unfinished, ...games.filter((game) => game.result)].slice(0, Math.max(SHOWN, unfinished.length)), t('noOwnGames'));
  };
  const variant = createVariantFilter('lobby');
  const showPublic = coalesced(async () => {
    const phases = [{ phase: 'waiting', open: true }, { phase: 'bidding' }, { phase: 'doubling' }, { phase: 'playing' }];
    /** @type {Api.List<Api.Summary>[]} */
    const [waiting, ...dealt] = await Promise.all(phases.map((phase) => api(withQuery('/games', { ...phase, ...variant.read(), limit: MOST_PUBLIC }), { signal })));
    // A game that moves on between the answers is in two of them.
    const running = [...new Map(dealt.flatMap(({ data }) => data).map((game) => [game.id, game])).values()];
    running.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
    show(open, waiting.data, t('noOpenTables'));
    show(live, running.slice(0, MOST_PUBLIC), t('noLiveGames'));
  }, report);

  fill(root,
    h('section', 'hero',
      h('div', 'pitch', h('h1', '', t('title'), h('span', { lang: 'zh-CN' }, t('otherTitle'))), h('p', '', t('pitch')),
        h('div', 'row', nameField(), field(t('botLevel'), level)),
        h('div', 'row more', h('a', { id: 'new-table', class: 'button', href: '#/new' }, t('playWithFriends')), button(t('import'), openImport, { id: 'import' }),
          button(t('guide'), () => openGuide('one-deck'), { id: 'guide' }))),
      h('div', 'starts', list.data.map((rules) => drawQuickStart(rules, level)),
        list.data.map(({ name }) => h('a', { id: `online-${name}`, class: 'button online', href: `#/online/${name}` }, t('playOnline'))))),
    h('div', 'presets', list.presets.filter(isForPeople).map((preset) => drawPreset(preset, list, level))),
    h('div', 'columns', panel(t('yourGames'), own), h('div', 'stack',
      panel(t('todaysBoards'), drawDaily(list), h('a', { id: 'tournaments', class: 'button', href: '#/tournaments' }, t('allTournaments'))),
      h('label', { class: 'heading', onchange: showPublic }, h('span', 'muted', t('publicTables')), variant.control),
      panel(t('openTables'), open), panel(t('liveGames'), live))));
  acceptDrops(signal);
  showPublic();
  every(REFRESH_MS, signal, () => document.hidden || showPublic());
  await catchUp(signal).then(showOwn, report);
}
