package handlers

import (
	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

var listParameters = append([]string{"collection", "phase", "rules", "wild", "shuffle", "player", "player_id", "from", "to", "open", "all"}, pageParameters...)

// @Summary List the public games, or those of a collection
// @ID listGames
// @Tags games
// @Param collection query string false "A collection's secret label."
// @Param phase query string false "Only games in this phase." Enums(waiting, bidding, doubling, playing, finished)
// @Param rules query string false "Only this game." Enums(two-deck, one-deck)
// @Param wild query boolean false "Only games with, or without, wild cards."
// @Param shuffle query string false "Only games with this shuffle." Enums(full, clumped)
// @Param player query string false "Only games with a seat of this name, in any letter case."
// @Param player_id query string false "Only games in which this guest or account sat."
// @Param from query string false "Only games made on or after this day in UTC (2026-01-31), or this RFC 3339 time."
// @Param to query string false "Only games made on or before this day in UTC, or before this RFC 3339 time."
// @Param open query boolean false "Only games with, or without, an open seat."
// @Param all query boolean false "Unlisted games too. It needs the operator's key."
// @Param limit query integer false "The most games in the page." minimum(1) maximum(1000) default(50)
// @Param cursor query string false "The next_cursor of the page before."
// @Success 200 {object} wire.GameList "Newest first."
// @Failure 403 {object} wire.Problem "forbidden"
// @Security Operator
// @Router /api/v1/games [get]
func (a *api) listGames(c *gin.Context) (any, error) { return a.list(c, store.Filter{}) }

// @Summary List the finished games that are public, or in a collection
// @ID listReplays
// @Tags replays
// @Param collection query string false "A collection's secret label."
// @Param phase query string false "Any phase but finished gives an empty list." Enums(waiting, bidding, doubling, playing, finished)
// @Param rules query string false "Only this game." Enums(two-deck, one-deck)
// @Param wild query boolean false "Only games with, or without, wild cards."
// @Param shuffle query string false "Only games with this shuffle." Enums(full, clumped)
// @Param player query string false "Only games with a seat of this name, in any letter case."
// @Param player_id query string false "Only games in which this guest or account sat."
// @Param from query string false "Only games made on or after this day in UTC (2026-01-31), or this RFC 3339 time."
// @Param to query string false "Only games made on or before this day in UTC, or before this RFC 3339 time."
// @Param open query boolean false "true gives an empty list."
// @Param all query boolean false "Unlisted games too. It needs the operator's key."
// @Param limit query integer false "The most games in the page." minimum(1) maximum(1000) default(50)
// @Param cursor query string false "The next_cursor of the page before."
// @Success 200 {object} wire.GameList "Newest first."
// @Failure 403 {object} wire.Problem "forbidden"
// @Security Operator
// @Router /api/v1/replays [get]
func (a *api) listReplays(c *gin.Context) (any, error) {
	return a.list(c, store.Filter{Phase: engine.PhaseFinished})
}

// @Summary List every game in which the caller sat
// @ID listMyGames
// @Tags players
// @Param collection query string false "A collection's secret label."
// @Param phase query string false "Only games in this phase." Enums(waiting, bidding, doubling, playing, finished)
// @Param rules query string false "Only this game." Enums(two-deck, one-deck)
// @Param wild query boolean false "Only games with, or without, wild cards."
// @Param shuffle query string false "Only games with this shuffle." Enums(full, clumped)
// @Param player query string false "Only games with a seat of this name, in any letter case."
// @Param player_id query string false "Only games in which this guest or account sat."
// @Param from query string false "Only games made on or after this day in UTC (2026-01-31), or this RFC 3339 time."
// @Param to query string false "Only games made on or before this day in UTC, or before this RFC 3339 time."
// @Param open query boolean false "Only games with, or without, an open seat."
// @Param limit query integer false "The most games in the page." minimum(1) maximum(1000) default(50)
// @Param cursor query string false "The next_cursor of the page before."
// @Success 200 {object} wire.GameList "Newest first."
// @Security Player
// @Router /api/v1/me/games [get]
func (a *api) listMyGames(c *gin.Context, caller store.Caller) (any, error) {
	return a.list(c, store.Filter{PlayerID: caller.Player.ID, Unlisted: true})
}

// list narrows by the query what a route fixes: a phase, or a player and all their games.
func (a *api) list(c *gin.Context, fixed store.Filter) (any, error) {
	q := query{c: c}
	filter := store.Filter{
		PlayerID: fixed.PlayerID, Unlisted: fixed.Unlisted,
		Collection: q.collection(), Rules: q.rules(), Variant: q.variant(), Player: q.player(), Open: q.flag("open"),
		Phase: engine.Phase(q.word("phase", "waiting", "bidding", "doubling", "playing", "finished")),
	}
	if filter.From, filter.Until = q.period(); fixed.PlayerID == "" {
		filter.PlayerID = q.playerID()
	} else {
		filter.OtherPlayerID = q.playerID()
	}
	if all := q.flag("all"); all != nil && *all && !fixed.Unlisted {
		filter.Unlisted, filter.OpenBoards = true, true
		q.keep(a.checkOperator(c))
	}
	after, limit := q.gameCursor(), q.limit(gamesToAPage, largestPage)
	if q.err != nil {
		return nil, q.err
	}
	if filter.Phase == "" {
		filter.Phase = fixed.Phase
	} else if fixed.Phase != "" && filter.Phase != fixed.Phase {
		return wire.GameList{Data: []wire.Summary{}}, nil
	}
	read := func() (wire.GameList, error) {
		games, next, err := a.Archive.List(c.Request.Context(), filter, after, limit)
		list := wire.GameList{Data: games}
		if next != nil {
			list.NextCursor = writeCursor(next.CreatedAt, next.ID)
		}
		return list, err
	}
	// Another player's games may be many, and few of them listed. So may those of the other variants.
	if limit > gamesToAPage || filter.PlayerID != fixed.PlayerID || filter.Variant != (store.Variant{}) {
		return pool.Charged(c.Request.Context(), read)
	}
	return read()
}

// collection refuses an empty label, which would otherwise mean the public games.
func (q *query) collection() string {
	given, present := q.c.GetQuery("collection")
	if !present {
		return ""
	}
	label, err := wire.CleanCollection(given)
	q.keep(err)
	return label
}

func (q *query) rules() string {
	return q.word("rules", engine.TwoDeck().Name(), engine.OneDeck().Name())
}

func (q *query) variant() store.Variant {
	variant := store.Variant{Wild: q.flag("wild")}
	if shuffle := q.word("shuffle", engine.ShuffleFull, engine.ShuffleClumped); shuffle != "" {
		variant.Clumped = new(shuffle == engine.ShuffleClumped)
	}
	return variant
}

func (q *query) playerID() string {
	id := fold(q.text("player_id"))
	if id != "" && !store.IsID(id) {
		q.refuse("player_id", "not_a_player_id", "given", q.text("player_id"))
	}
	return id
}

func (q *query) player() string {
	name, err := wire.CleanName("player", q.text("player"))
	q.keep(err)
	return name
}
