package handlers

import (
	"cmp"
	"math"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

const rowsToAPage = 50

var (
	historyParameters     = append([]string{"pool"}, pageParameters...)
	leaderboardParameters = append([]string{"pool", "bots", "collection", "rules", "wild", "shuffle", "from", "to", "sort"}, pageParameters...)
)

// @Summary List a player's rated games in a pool
// @ID listRatingChanges
// @Tags ratings
// @Param id path string true "The player."
// @Param pool query string false "The pool." Enums(two-deck, one-deck, wild, no-shuffle) default(two-deck)
// @Param limit query integer false "The most games in the page." minimum(1) maximum(1000) default(50)
// @Param cursor query string false "The next_cursor of the page before."
// @Success 200 {object} wire.RatingChangeList "Newest first."
// @Router /api/v1/players/{id}/ratings [get]
func (a *api) listRatingChanges(c *gin.Context) (any, error) {
	q := query{c: c}
	id, name, limit := q.pathID(store.ErrNoPlayer), q.pool(), q.limit(rowsToAPage, largestPage)
	below, _ := q.cursor(func(number int64, mark string) bool { return mark == name && number > 1 && number < math.MaxInt32 })
	if q.err != nil {
		return nil, q.err
	}
	return chargedIfLong(c, limit, func() (list wire.RatingChangeList, err error) {
		var next int
		if list.Data, next, err = a.Players.History(c.Request.Context(), id, name, int(cmp.Or(below, math.MaxInt32)), limit); next > 0 {
			list.NextCursor = writeCursor(int64(next), name)
		}
		return list, err
	})
}

// @Summary Rank the players of a pool, or of a club
// @Description A pool's leaderboard has everybody with a rated game there. A club's is computed from the collection's games that this server dealt to a different player in every seat, and that were played out. It reads at most 50,000 games.
// @ID getLeaderboard
// @Tags ratings
// @Param pool query string false "The pool, unless there is a collection." Enums(two-deck, one-deck, wild, no-shuffle) default(two-deck)
// @Param bots query boolean false "For a pool: its bot accounts in place of its people." default(false)
// @Param collection query string false "A club's secret label."
// @Param rules query string false "For a club: only this game." Enums(two-deck, one-deck)
// @Param wild query boolean false "For a club: only games with, or without, wild cards."
// @Param shuffle query string false "For a club: only games with this shuffle." Enums(full, clumped)
// @Param from query string false "For a club: only games finished on or after this day in UTC (2026-01-31), or this RFC 3339 time."
// @Param to query string false "For a club: only games finished on or before this day in UTC, or before this RFC 3339 time."
// @Param sort query string false "A pool has only rating." Enums(rating, score, wins, games) default(rating)
// @Param limit query integer false "The most players in the page." minimum(1) maximum(1000) default(50)
// @Param cursor query string false "The next_cursor of the page before."
// @Success 200 {object} wire.Leaderboard "Best first."
// @Router /api/v1/leaderboard [get]
func (a *api) getLeaderboard(c *gin.Context) (any, error) {
	q := &query{c: c}
	if collection := q.collection(); collection != "" {
		return a.clubLeaderboard(q, collection)
	}
	for _, name := range []string{"rules", "wild", "shuffle", "from", "to", "sort"} {
		if given := fold(q.text(name)); given != "" && (name != "sort" || given != "rating") {
			q.refuse(name, "only_for_a_club")
		}
	}
	name, bots, limit := q.pool(), *cmp.Or(q.flag("bots"), new(false)), q.limit(rowsToAPage, largestPage)
	bits, playerID := q.cursor(func(bits int64, mark string) bool {
		return store.IsID(mark) && !math.IsNaN(math.Float64frombits(uint64(bits)))
	})
	if q.err != nil {
		return nil, q.err
	}
	return chargedIfLong(c, limit, func() (board wire.Leaderboard, err error) {
		next := &store.Rank{Rating: math.Float64frombits(uint64(bits)), PlayerID: playerID}
		if board.Data, next, err = a.Players.Leaders(c.Request.Context(), name, bots, *next, limit); next != nil {
			board.NextCursor = writeCursor(int64(math.Float64bits(next.Rating)), next.PlayerID)
		}
		return board, err
	})
}

func (a *api) clubLeaderboard(q *query, collection string) (any, error) {
	for _, name := range []string{"pool", "bots"} {
		if q.text(name) != "" {
			q.refuse(name, "not_for_a_club")
		}
	}
	games := store.TallyFilter{Collection: collection, Rules: q.rules(), Variant: q.variant()}
	games.From, games.Until = q.period()
	sort, page := cmp.Or(q.word("sort", "rating", "score", "wins", "games"), "rating"), q.span()
	page.limit = q.limit(rowsToAPage, largestPage)
	if q.err != nil {
		return nil, q.err
	}
	var board wire.Leaderboard
	err := a.Analysis.Offer(q.c.Request.Context(), func() error {
		leaders, err := a.Players.Club(q.c.Request.Context(), games, sort)
		board.Data, board.NextCursor = cut(leaders, page)
		return err
	})
	return board, err
}

// outsideContests refuses advice to a player whose rated or tournament game is on, unless the limits exempt them.
// Advice needs no token, so one that is not good counts as none.
func (a *api) outsideContests(advise handler) handler {
	return func(c *gin.Context) (any, error) {
		if _, limited := c.Get(allowanceKey); limited {
			if caller, err := a.caller(c); err == nil && caller.Player != nil {
				if err := a.Players.CheckMayTakeAdvice(c.Request.Context(), caller.Player.ID); err != nil {
					return nil, err
				}
			}
		}
		return advise(c)
	}
}

func (q *query) pool() string {
	return cmp.Or(q.word("pool", rating.PoolNames()...), rating.Pools[0].Name)
}

// chargedIfLong reads a page, at the client's cost if it is longer than usual.
func chargedIfLong[Page any](c *gin.Context, limit int, read func() (Page, error)) (Page, error) {
	if limit > rowsToAPage {
		return pool.Charged(c.Request.Context(), read)
	}
	return read()
}
