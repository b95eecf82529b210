import { api, loadRules, withQuery } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { dayText, t } from '../lib/i18n.js';
import { panel } from '../lib/widgets.js';
import { listGames } from '../lobby/games.js';
import { poolChoices } from '../lobby/variants.js';
import { drawPuzzleRating } from '../puzzle/rating.js';
import { drawAccount } from './account.js';
import { drawAccuracy } from './accuracy.js';
import { drawName } from './names.js';
import { drawRating } from './rating.js';
import { me } from './session.js';
import { drawSignIn } from './sign-in.js';

const SHOWN_GAMES = 5;

/**
 * Anybody's ratings and public games. The visitor's own has all their games, and their account.
 * @type {import('../main.js').Page}
 */
export async function profilePage(root, signal, id = me?.id ?? '') {
  if (!id) return void fill(root, h('div', 'stack narrow', h('h1', '', t('account')), drawSignIn()));
  const own = id === me?.id;
  /** @type {Api.Account} */
  const player = await api(`/players/${id}`, { signal });
  const pools = player.guest ? [] : poolChoices(await loadRules());
  const [games, ratings, account] = await Promise.all([
    listGames(own ? '/me/games' : '/games', { player_id: own ? null : id, limit: SHOWN_GAMES }, t(own ? 'noOwnGames' : 'noPublicGames'), signal),
    Promise.all(pools.map(async ([pool, title]) => {
      const rating = player.ratings[pool];
      const history = rating.games ? await api(withQuery(`/players/${id}/ratings`, { pool, limit: 200 }), { signal }) : { data: [] };
      return drawRating(pool, title, rating, history.data, own);
    })),
    own && drawAccount(player, signal),
  ]);
  fill(root, h('div', { id: 'profile', class: 'stack narrow' },
    h('div', 'heading', h('h1', 'player-name', drawName(player)), h('small', '', t('playerSince', { day: dayText(player.created_at) }))),
    own && player.guest && drawSignIn(),
    ratings.length > 0 && h('div', 'columns', ratings),
    player.puzzle_rating.games > 0 && panel(t('puzzle.ownRating'), drawPuzzleRating(player.puzzle_rating)),
    drawAccuracy(id, signal),
    panel(t(own ? 'yourGames' : 'publicGames'), games),
    account));
}
