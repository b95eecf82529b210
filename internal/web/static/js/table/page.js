import { readMoves } from '../cards/moves.js';
import { createFelt, packOf, shownHands } from '../felt/felt.js';
import { ApiError, loadRules, rulesIn } from '../lib/api.js';
import { art, fill, h, redraw } from '../lib/dom.js';
import { t } from '../lib/i18n.js';
import { notify } from '../lib/notices.js';
import { forgetSeat, recall, rememberView } from '../lib/storage.js';
import { button, showAgain } from '../lib/widgets.js';
import { canReview, gameName } from '../lobby/variants.js';
import { drawWayBack } from '../viewer/share.js';
import { startClock } from './clock.js';
import { addCompany } from './company.js';
import { follow } from './follow.js';
import { tellNews } from './news.js';
import { createPlayer } from './player.js';
import { drawResult } from './result.js';
import { drawTableRules } from './rules.js';
import { createToolbar } from './toolbar.js';
import { createTools } from './tools.js';
import { drawWaiting } from './waiting.js';

/** @param {HTMLElement} root @param {Api.View} first @param {Api.RulesList} list @param {{token?: string, signal: AbortSignal}} call */
function setTable(root, first, list, call) {
  const rules = rulesIn(list, first.rules);
  const felt = createFelt(rules);
  const player = first.you && createPlayer(rules, call);
  const tools = player && createTools(first.id, call, player.draw);
  const named = drawTableRules(first, list);
  const overlay = h('div', 'over');
  const setClock = startClock(felt.element, call.signal);
  const title = document.title;
  let before = first;

  felt.strip.prepend(h('a', { class: 'button square quiet exit', href: '#/', 'aria-label': t('lobby') }, art('back')));
  felt.strip.append(named.inStrip ?? '', tools?.counter ?? h('span', 'tag watching', t('watching')));
  const toolbar = createToolbar(first, [
    named.inMenu, button(t('played'), felt.openPlayed, { id: 'played' }), ...(tools?.buttons ?? []), drawWayBack(first.id),
  ], call.signal);
  felt.element.append(named.onCloth ?? '', ...(player?.elements ?? []), toolbar.element, overlay);
  const showCompany = addCompany(felt.element, toolbar, first, call);
  root.className = player ? 'table seated' : 'table';
  fill(root, h('h1', 'unseen', gameName(first, list)), felt.element);

  return (/** @type {Api.View} */ view, /** @type {Api.Move[]} */ made) => {
    const moves = readMoves(made, view);
    const { result, you } = view;
    const pack = packOf(rules, view);
    felt.show({ view, moves, bottom: you?.seat ?? 0, hands: shownHands(view, you?.seat) });
    player?.show(view);
    tools?.show(view);
    setClock(view);
    showCompany(view);
    redraw(overlay, view.phase === 'waiting' ? view.seats.map((seat) => [seat.open, seat.ready]) : result, () => {
      return result ? drawResult(view, result, moves, pack, canReview(view, list), call) : view.phase === 'waiting' && drawWaiting(view, list, call);
    });
    if (result) overlay.querySelector('section')?.focus({ preventScroll: true });
    document.title = view.turn === you?.seat ? `● ${t('yourTurn')} · ${title}` : title;
    tellNews(felt.element, before, view, moves, pack);
    before = view;
  };
}

/** @type {import('../main.js').Page} */
export async function tablePage(root, signal, id) {
  const call = { token: recall(id).token, signal };
  const list = await loadRules();
  /** @type {import('./follow.js').OnView | undefined} */
  let show;
  /** @type {number | undefined} */
  let seat;
  /** A table is set for one seat, so it is set again when the viewer takes or loses one, on whatever device. */
  const setAgain = (/** @type {boolean} */ lost) => {
    if (lost) {
      forgetSeat(id);
      notify(t('seatGone'));
    }
    showAgain();
  };
  try {
    await follow(id, call, (view, moves) => {
      if (show && view.you?.seat !== seat) return setAgain(!view.you);
      seat = view.you?.seat;
      rememberView(view);
      show ??= setTable(root, view, list, call);
      show(view, moves);
    });
  } catch (error) {
    if (!(call.token && error instanceof ApiError && error.code === 'unauthorized')) throw error;
    setAgain(true);
  }
}
