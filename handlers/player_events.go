package handlers

import (
	"errors"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
)

// @Summary Follow the caller's games as server-sent events
// @Description The events are game_started, your_turn, rematch_offered and round_started, and game_ended, turn_ended and offer_ended when the first three hold no longer. A new stream first tells the turns and offers that hold now. A comment comes every 15 seconds, and the stream closes by then if its token has ended. Pass over any event that you do not know.
// @ID streamMyEvents
// @Tags players
// @Security Player
// @Produce text/event-stream
// @Success 200 {string} string "The events. The data of each is JSON with a game_id, or for a round a tournament_id and the round. An offer also has the previous_game_id at which to accept it, and the name of a player who asks."
// @Router /api/v1/me/events [get]
func (a *api) streamMyEvents(c *gin.Context, caller store.Caller) (any, error) {
	_, err := a.holdOpen(c, func() (any, error) {
		return nil, a.Tables.StreamPlayer(c.Request.Context(), caller.Player.ID, func(events []table.Event) error {
			if len(events) == 0 && c.Writer.Written() {
				if still, err := a.caller(c); err != nil || still.Player == nil {
					return errReaderGone
				}
			}
			return sendEvents(c, events)
		})
	})
	if errors.Is(err, errReaderGone) {
		return nil, nil
	}
	return nil, err
}
