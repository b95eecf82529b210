package handlers

import (
	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/stats"
)

var statsParameters = []string{"collection", "rules", "player", "bot", "from", "to", "source", "limit", "format"}

// @Summary	Count the finished games that are public, or in a collection
// @Description	The filters choose games, and every seat of those games is counted. docs/statistics.md defines each figure.
// @ID			getStats
// @Tags		replays
// @Produce	json,text/csv
// @Param		collection	query		string		false	"A collection's secret label."
// @Param		rules		query		string		false	"Only this game."	Enums(two-deck, one-deck)
// @Param		player		query		string		false	"Only games with a person of this name, in any letter case."
// @Param		bot			query		string		false	"Only games with this bot, such as strong."
// @Param		from		query		string		false	"Only games finished on or after this day in UTC (2026-01-31), or this RFC 3339 time."
// @Param		to			query		string		false	"Only games finished on or before this day in UTC, or before this RFC 3339 time."
// @Param		source		query		string		false	"all, or some of server, seed, deal, fork and import with commas between."	default(server)
// @Param		limit		query		integer		false	"The most players to list."													minimum(1)			maximum(1000)	default(100)
// @Param		format		query		string		false	"csv gives one table, as text/csv."											Enums(json, csv)	default(json)
// @Success	200			{object}	stats.Stats	"The figures."
// @Router		/api/v1/stats [get]
func (a *api) getStats(c *gin.Context) error { return answer(c, stats.Stats{}, nil) }
