package handlers

import (
	"cmp"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

var downloadParameters = []string{"format", "collection", "tournament", "player_id", "player", "rules", "wild", "shuffle", "from", "to"}

// @Summary Download finished games, or their decisions
// @Description Those of a collection, a tournament or a player; with none of these, the caller's own. Games of a board in play are left out, unless the caller may see them. Of another player there are the public games, or those in the collection. The work is charged as computing. If the server fails halfway, the last line is a problem document.
// @ID downloadGames
// @Tags replays
// @Security Player
// @Produce application/x-ndjson
// @Param format query string false "decisions gives a row for each move: game_id, seq, seat, name, bot, by, view, legal_moves, move, score and result. docs/records.md describes them." Enums(games, decisions) default(games)
// @Param collection query string false "A collection's secret label."
// @Param tournament query string false "A tournament's id. Only from and to can narrow it."
// @Param player_id query string false "Only games in which this guest or account sat."
// @Param player query string false "Only games with a seat of this name, in any letter case."
// @Param rules query string false "Only this game." Enums(two-deck, one-deck)
// @Param wild query boolean false "Only games with, or without, wild cards."
// @Param shuffle query string false "Only games with this shuffle." Enums(full, clumped)
// @Param from query string false "Only games made on or after this day in UTC (2026-01-31), or this RFC 3339 time."
// @Param to query string false "Only games made on or before this day in UTC, or before this RFC 3339 time."
// @Success 200 {string} string "A Record on each line, which the import command reads, or a decision. The newest game is first."
// @Failure 404 {object} wire.Problem "not_found"
// @Router /api/v1/replays/export [get]
func (a *api) downloadGames(c *gin.Context) (any, error) {
	q := query{c: c}
	format := cmp.Or(archive.Format(q.word("format", string(archive.Games), string(archive.Decisions))), archive.Games)
	caller, filter := a.downloadFilter(&q)
	if q.err != nil {
		return nil, q.err
	}
	sendLines := func(lines []byte) error {
		c.Header("Content-Disposition", `attachment; filename="doudizhu-`+string(format)+`.jsonl"`)
		c.Header("Content-Type", "application/x-ndjson")
		limitWrite(c)
		_, err := c.Writer.Write(lines) // send would declare the first batch's length to be the whole
		return cmp.Or(c.Request.Context().Err(), err)
	}
	return a.holdOpen(c, func() (any, error) {
		err := a.Archive.Download(c.Request.Context(), caller, filter, format, a.Analysis, sendLines)
		switch {
		case err == nil:
			return nil, sendLines(nil) // the headers, if there was no game
		case c.Writer.Written():
			_ = sendLines(jsonio.Line(wire.ProblemOf(wire.RefusalOf(err), language(c))))
		}
		return nil, err
	})
}

// downloadFilter chooses the games that the query names, or else the caller's.
func (a *api) downloadFilter(q *query) (store.Caller, store.Filter) {
	filter := store.Filter{Collection: q.collection(), PlayerID: q.playerID(), Player: q.player(), Rules: q.rules(), Variant: q.variant()}
	if given, present := q.c.GetQuery("tournament"); present {
		if filter != (store.Filter{}) {
			q.refuse("tournament", "tournament_goes_alone")
		}
		filter.TournamentID = fold(given)
		q.keep(a.Archive.CheckTournament(q.c.Request.Context(), filter.TournamentID))
	}
	filter.From, filter.Until = q.period()
	named := filter.Collection != "" || filter.TournamentID != "" || filter.PlayerID != "" || filter.Player != ""
	caller, err := a.caller(q.c)
	q.keep(err)
	switch {
	case caller.Player == nil && !named:
		q.keep(problem.New(problem.Unauthorized, "sign_in_needed"))
	case caller.Player == nil:
		caller = store.Caller{EntrantID: caller.EntrantID} // a seat's token is for one game
	case !named || filter.PlayerID == caller.Player.ID:
		filter.PlayerID, filter.Unlisted = caller.Player.ID, true
	}
	return caller, filter
}
