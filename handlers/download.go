package handlers

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// @Summary Download the caller's finished games
// @Description If the server fails halfway, the last line is a problem document.
// @ID downloadGames
// @Tags replays
// @Security Player
// @Produce application/x-ndjson
// @Success 200 {string} string "A Record on each line, newest first. The import command reads it."
// @Router /api/v1/replays/export [get]
func (a *api) downloadGames(c *gin.Context, caller store.Caller) (any, error) {
	sendLines := func(lines []byte) error {
		c.Header("Content-Disposition", `attachment; filename="doudizhu-games.jsonl"`)
		send(c, http.StatusOK, "application/x-ndjson", lines)
		return c.Request.Context().Err()
	}
	return a.holdOpen(c, func() (any, error) {
		err := a.Archive.Download(c.Request.Context(), caller, store.Filter{PlayerID: caller.Player.ID, Unlisted: true}, a.Analysis, sendLines)
		switch {
		case err == nil:
			return nil, sendLines(nil) // the headers, if there was no game
		case c.Writer.Written():
			_ = sendLines(jsonio.Line(wire.ProblemOf(wire.RefusalOf(err), language(c))))
		}
		return nil, err
	})
}
