package handlers

import (
	"net/http"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/study/stats"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

const playersListed, maxPlayersListed = 100, 1000

var statsParameters = []string{"collection", "rules", "wild", "shuffle", "player", "player_id", "bot", "from", "to", "source", "limit", "format"}

// @Summary Count the finished games that are public, or in a collection
// @Description The filters choose games, and every seat of those games is counted. docs/play.md says how players are counted.
// @ID getStats
// @Tags replays
// @Security Player
// @Produce json,text/csv
// @Param collection query string false "A collection's secret label."
// @Param rules query string false "Only this game." Enums(two-deck, one-deck)
// @Param wild query boolean false "Only games with, or without, wild cards."
// @Param shuffle query string false "Only games with this shuffle." Enums(full, clumped)
// @Param player query string false "Only games with a person of this name, in any letter case."
// @Param player_id query string false "Only games in which this guest or account sat. With that player's own token, unlisted games count too."
// @Param bot query string false "Only games with this bot, such as strong."
// @Param from query string false "Only games finished on or after this day in UTC (2026-01-31), or this RFC 3339 time."
// @Param to query string false "Only games finished on or before this day in UTC, or before this RFC 3339 time."
// @Param source query string false "all, or some of server, seed, deal, fork and import with commas between." default(server)
// @Param limit query integer false "The most players to list." minimum(1) maximum(1000) default(100)
// @Param format query string false "csv gives one table, as text/csv." Enums(json, csv) default(json)
// @Success 200 {object} wire.Stats "The figures."
// @Router /api/v1/stats [get]
func (a *api) getStats(c *gin.Context) (any, error) {
	q := query{c: c}
	chosen, format := q.statsQuery(), q.word("format", "json", "csv")
	if q.err != nil {
		return nil, q.err
	}
	if chosen.PlayerID != "" {
		caller, err := a.caller(c)
		if err != nil {
			return nil, err
		}
		chosen.Unlisted = caller.Player != nil && caller.Player.ID == chosen.PlayerID
	}
	var figures *wire.Stats
	err := a.Analysis.Offer(c.Request.Context(), func() (err error) {
		figures, err = stats.Count(c.Request.Context(), a.Store, chosen)
		return err
	})
	if err != nil || format != "csv" {
		return figures, err
	}
	c.Header("Content-Disposition", `attachment; filename="doudizhu-stats.csv"`)
	send(c, http.StatusOK, "text/csv; charset=utf-8", stats.CSV(figures))
	return nil, nil
}

func (q *query) statsQuery() stats.Query {
	filter := store.TallyFilter{Collection: q.collection(), Rules: q.rules(), Variant: q.variant(), Sources: q.sources(), PlayerID: q.playerID()}
	filter.From, filter.Until = q.period()
	bot, err := wire.CleanName("bot", q.text("bot"))
	q.keep(err)
	return stats.Query{TallyFilter: filter, Player: q.player(), Bot: bot, MaxPlayers: q.limit(playersListed, maxPlayersListed)}
}

var sources = []string{"server", "seed", "deal", "fork", "import"}

// sources names each even for all, so that an index can find the days within it.
func (q *query) sources() (chosen []string) {
	switch given := fold(q.text("source")); given {
	case "":
		return []string{string(replay.SourceServer)}
	case "all":
		return sources
	default:
		for word := range strings.SplitSeq(given, ",") {
			if word = fold(word); !slices.Contains(sources, word) {
				q.refuse("source", "unknown_sources", "allowed", sources, "given", word)
			}
			chosen = append(chosen, word)
		}
	}
	return chosen
}
