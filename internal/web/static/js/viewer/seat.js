import { recall } from '../lib/storage.js';
import { me } from '../player/session.js';

/** The visitor's seat in a game, if they had one. @param {{id: string, seats: Api.Player[]}} game */
export function ownSeat({ id, seats }) {
  return seats.find(({ player_id }) => me && player_id === me.id)?.seat ?? recall(id).seat;
}
