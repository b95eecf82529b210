import { recall } from '../lib/storage.js';
import { me } from '../player/session.js';

/** The sight that was last chosen in each game, for one who comes back to it. @type {Map<string, import('./stage.js').Sight>} */
export const sights = new Map();

/** The visitor's seat in a game, if they had one. @param {{id: string, seats: Api.Player[]}} game */
export function ownSeat({ id, seats }) {
  return seats.find(({ player_id }) => me && player_id === me.id)?.seat ?? recall(id).seat;
}
