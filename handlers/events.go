package handlers

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/doudizhu/doudizhu/internal/store"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
)

// errReaderGone ends a stream whose reader has left, or wanted only its headers.
var errReaderGone = errors.New("the reader is gone")

// @Summary Follow a game as server-sent events
// @Description A new stream starts with a view event whose id is the game's seq. With Last-Event-ID it starts with the missed moves, then one view. After that each move is a move event, whose id is the seq after it, and every change brings a view event without an id. A comment comes every 15 seconds. The stream closes when the game is over.
// @ID streamEvents
// @Tags games
// @Security Seat
// @Produce text/event-stream
// @Param Last-Event-ID header integer false "The id of the last event seen."
// @Success 200 {string} string "The events. The data of a view is a View, and that of a move a Move."
// @Success 204 "The game is over, and no move was missed."
// @Router /api/v1/games/{id}/events [get]
func (a *api) streamEvents(c *gin.Context, id string, caller store.Caller) (any, error) {
	var resume *int
	if text := strings.TrimSpace(c.GetHeader("Last-Event-ID")); text != "" {
		seq, err := strconv.Atoi(text)
		if err != nil || seq < 0 {
			return nil, problem.New(problem.BadRequest, "event_id_not_a_number", "given", text).At("Last-Event-ID")
		}
		resume = &seq
	}
	_, err := a.holdOpen(c, func() (any, error) {
		return nil, a.Tables.Stream(c.Request.Context(), id, caller, resume, func(events []table.Event) error { return sendEvents(c, events) })
	})
	if errors.Is(err, errReaderGone) {
		return nil, nil
	}
	if err == nil && !c.Writer.Written() {
		c.Status(http.StatusNoContent)
	}
	return nil, err
}

func sendEvents(c *gin.Context, events []table.Event) error {
	if !c.Writer.Written() {
		c.Header("Content-Type", "text/event-stream")
		c.Header("X-Accel-Buffering", "no")
	}
	var text []byte
	if len(events) == 0 {
		text = []byte(": still here\n\n")
	}
	for _, event := range events {
		if event.ID != nil {
			text = fmt.Appendf(text, "id: %d\n", *event.ID)
		}
		text = fmt.Appendf(text, "event: %s\ndata: %s\n\n", event.Name, jsonio.Bytes(event.Data))
	}
	// The deadline covers this write alone, and replaces the server's for the whole answer.
	control := http.NewResponseController(c.Writer)
	err := control.SetWriteDeadline(time.Now().Add(writeTimeout))
	if err == nil {
		_, err = c.Writer.Write(text)
	}
	if errors.Join(err, control.Flush(), control.SetWriteDeadline(time.Time{})) != nil || c.Request.Method == http.MethodHead {
		return errReaderGone
	}
	return nil
}
