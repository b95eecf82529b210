import { facesLabel, rankName, readAs } from '../cards/card.js';
import { moveName, playerName } from '../cards/moves.js';
import { t } from '../lib/i18n.js';
import { lastOf } from '../lib/lists.js';
import { announce, notify } from '../lib/notices.js';
import { playSound } from '../lib/sound.js';
import { showEffect } from './effects.js';
/** @import { ReadMove } from '../cards/moves.js' */
/** @import { SoundName } from '../lib/sound.js' */

/** Tells everybody for whom the server has begun or ceased to move. @param {Api.View} before @param {Api.View} view @param {ReadMove[]} fresh */
function tellStandIns(before, view, fresh) {
  for (const seat of view.seats) {
    const whose = seat.seat === view.you?.seat ? 'you' : 'other';
    const name = playerName(seat);
    if (fresh.some((move) => move.seat === seat.seat && move.by === 'clock')) notify(t(`timedOut.${whose}`, { name }));
    if (view.result || seat.auto_play === before.seats[seat.seat].auto_play) continue;
    notify(t(`${seat.auto_play ? 'autoPlayOn' : 'autoPlayOff'}.${whose}`, { name }));
  }
}

/** @param {ReadMove} move @returns {SoundName} */
function soundOf({ play, action }) {
  if (play) return play.kind === 'bomb' || play.kind === 'rocket' ? play.kind : 'play';
  return action === 'pass' ? 'pass' : 'raise';
}

/** Sounds and shows what has just happened. @param {HTMLElement} felt @param {Api.View} before @param {Api.View} view @param {ReadMove[]} fresh */
function perform(felt, before, view, fresh) {
  const { you, result } = view;
  const dealt = view.phase !== 'waiting' && !result && (before.phase === 'waiting' || view.deal_number > before.deal_number);
  const called = you && view.turn === you.seat && !view.seats[you.seat].auto_play && (dealt || fresh.length > 0);
  // A table that nobody looks at only calls its player.
  if (document.hidden) return called && playSound('turn');

  // Quick bots make several moves between two views, and a bomb among them must not be lost.
  const heard = fresh.map(soundOf);
  const blast = lastOf(heard.filter((sound) => sound === 'bomb' || sound === 'rocket'));
  const won = !before.result && result?.winner && (!you || result.scores[you.seat] > 0 ? 'win' : 'lose');
  const spring = won && result.spring && view.options.spring && 'spring';
  const effect = spring || blast;
  if (effect) showEffect(felt, effect);
  /** @type {(SoundName | false | null | undefined)[]} */
  const sounds = [dealt ? 'deal' : (blast ?? lastOf(heard)), won === 'win' ? spring || won : won, called && 'turn'];
  playSound(...sounds.flatMap((sound) => sound || []));
}

/**
 * Says, sounds and shows what has happened since the view before.
 * @param {HTMLElement} felt @param {Api.View} before @param {Api.View} view @param {ReadMove[]} moves @param {Api.Pack} pack
 */
export function tellNews(felt, before, view, moves, pack) {
  const fresh = moves.slice(before.seq);
  for (const move of fresh) {
    const seat = view.seats[move.seat];
    const cards = move.play ? ` (${facesLabel(readAs(move.cards, move.play, pack), pack)}), ${t('cardsLeft', { n: seat.cards_left })}` : '';
    announce(`${playerName(seat)}: ${moveName(move)}${cards}.`);
  }
  if (view.deal_number > before.deal_number) notify(t('dealtAgain'));
  if (before.landlord === null && view.landlord !== null) announce(t('isLandlord', { name: playerName(view.seats[view.landlord]) }));
  if (before.wild_rank === null && view.wild_rank !== null) announce(t('wildRankIs', { rank: rankName(view.wild_rank) }));
  tellStandIns(before, view, fresh);
  perform(felt, before, view, fresh);
}
