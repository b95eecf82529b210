import { endgamePage } from './endgame/page.js';
import { learnPage } from './learn/page.js';
import { art, byId, fill, h } from './lib/dom.js';
import { isChinese, locale, t } from './lib/i18n.js';
import { explain, isAbort, showConnection } from './lib/notices.js';
import { measureScreen } from './lib/screen.js';
import { saveSettings } from './lib/storage.js';
import { button, closeDialog, iconButton } from './lib/widgets.js';
import { newTablePage } from './lobby/new-table.js';
import { lobbyPage } from './lobby/page.js';
import { replaysPage } from './lobby/replays.js';
import { openSettings } from './lobby/settings.js';
import { onlinePage } from './online/page.js';
import { watchInbox } from './player/inbox.js';
import { profilePage } from './player/profile.js';
import { identify, me } from './player/session.js';
import { puzzlePage } from './puzzle/page.js';
import { clubPage } from './ranking/club.js';
import { rankingPage } from './ranking/page.js';
import { statsPage } from './stats/page.js';
import { tablePage } from './table/page.js';
import { boardPage } from './tournament/board.js';
import { tournamentsPage } from './tournament/list.js';
import { newTournamentPage } from './tournament/new.js';
import { dailyPage, tournamentPage } from './tournament/page.js';
import { viewerPage } from './viewer/page.js';

/**
 * Draws a screen into root. Whatever it starts must stop when signal aborts.
 * @typedef {(root: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>} Page
 */

/** @type {[RegExp, Page, import('./lib/i18n.js').Key][]} */
const routes = [
  [/^$/, lobbyPage, 'lobby'],
  [/^new(?:\?(.*))?$/, newTablePage, 'newTable'],
  [/^online\/([\w-]+)$/, onlinePage, 'playOnline'],
  [/^games\/(\w+)$/, tablePage, 'table'],
  [/^replays$/, replaysPage, 'replays'],
  [/^replays\/(\w+)(?:\/(\d+))?$/, viewerPage, 'review'],
  [/^learn\/(\w+)\/([0-3])$/, learnPage, 'learn'],
  [/^endgames(?:\?(.*))?$/, endgamePage, 'endgames'],
  [/^puzzles(?:\/(\w+))?(?:\?(.*))?$/, puzzlePage, 'puzzles'],
  [/^stats$/, statsPage, 'statistics'],
  [/^tournaments$/, tournamentsPage, 'tournaments'],
  [/^tournaments\/new$/, newTournamentPage, 'makeTournament'],
  [/^tournaments\/(\w+)$/, tournamentPage, 'tournament'],
  [/^tournaments\/(\w+)\/boards\/(\d+)$/, boardPage, 'compare'],
  [/^daily\/([\w-]+)$/, dailyPage, 'todaysBoards'],
  [/^ranking$/, rankingPage, 'ranking'],
  [/^club\?(.*)$/, clubPage, 'club'],
  [/^me$/, profilePage, 'account'],
  [/^players\/(\w+)$/, profilePage, 'player'],
];

let leaving = new AbortController();

/** @param {string} [current] the screen's title */
function drawHeader(current) {
  const links = /** @type {const} */ ([
    ['#/', 'lobby'], ['#/ranking', 'ranking'], ['#/replays', 'replays'], ['#/puzzles', 'puzzles'], ['#/endgames', 'endgames'], ['#/stats', 'statistics'],
  ]);
  const switchLanguage = () => {
    saveSettings({ language: isChinese() ? 'en' : 'zh' });
    show();
    byId('language').focus();
  };
  fill(byId('header'),
    h('a', { class: 'brand', href: '#/', 'aria-label': t('title') }, h('img', { src: 'assets/icon.svg', alt: '' }), h('span', '', t('title'))),
    h('nav', '', links.map(([href, key]) => h('a', { href, 'aria-current': key === current && 'page' }, t(key)))),
    button(isChinese() ? 'EN' : '中文', switchLanguage, { id: 'language', class: 'quiet', lang: isChinese() ? 'en' : 'zh-CN' }),
    h('a', { id: 'account', class: 'button quiet', href: '#/me', 'aria-label': t('account') },
      art('bust'), h('bdi', 'name', me && !me.guest ? me.name : t('signIn'))),
    iconButton('sliders', t('settings'), openSettings, 'settings'));
}

/** @param {HTMLElement} root @param {string} message */
function showFailure(root, message) {
  root.className = 'page';
  delete document.body.dataset.screen;
  fill(root, h('section', 'panel failure', h('p', { class: 'problem', role: 'alert' }, message),
    h('div', 'row', button(t('tryAgain'), show), h('a', { class: 'button', href: '#/' }, t('lobby')))));
}

function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const path = location.hash.replace(/^#\/?|\/$/g, '');
  const [pattern, page, title] = routes.find(([candidate]) => candidate.test(path)) ?? [];
  const root = h('div', 'page', h('p', 'empty', t('loading')));
  document.documentElement.lang = locale();
  document.title = title ? `${t(title)} · ${t('title')}` : t('title');
  document.body.dataset.screen = title;
  closeDialog();
  showConnection(true);
  drawHeader(title);
  fill(byId('main'), root);
  if (!pattern || !page) return showFailure(root, t('noPage'));
  const parts = (pattern.exec(path) ?? []).slice(1);
  if (me) watchInbox(page === tablePage ? parts[0] : undefined, signal);
  page(root, signal, ...parts).catch((error) => {
    if (isAbort(error) || signal.aborted) return;
    leaving.abort();
    showConnection(true);
    showFailure(root, explain(error));
  });
}

measureScreen();
identify().finally(() => {
  addEventListener('hashchange', () => {
    show();
    scrollTo(0, 0);
    byId('main').focus({ preventScroll: true });
  });
  show();
});
