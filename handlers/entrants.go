package handlers

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// @Summary Enter a tournament
// @Description Before its start, or for a solo before its end. A player who has entered gets the same answer again.
// @ID joinTournament
// @Tags tournaments
// @Security Entrant
// @Param entry body wire.NewEntry false "Who enters."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success 200 {object} wire.Entered "The entrant's number and token."
// @Failure 409 {object} wire.Problem "wrong_state, tournament_full"
// @Failure 422 {object} wire.Problem "key_reused"
// @Router /api/v1/tournaments/{id}/join [post]
func (a *api) joinTournament(c *gin.Context, id string, caller store.Caller) (any, error) {
	var body wire.NewEntry
	key, err := decodeKeyed(c, caller, &body)
	if err != nil {
		return nil, err
	}
	return a.Tournaments.Join(c.Request.Context(), id, caller, body.Name, key)
}

// @Summary Get the game that an entrant should play now
// @Description Asked again, it answers the same until that game is over. In a solo, asking deals the next board. An entrant whose seat the clock has been playing gets it back.
// @ID getNextGame
// @Tags tournaments
// @Security Entrant
// @Param wait query number false "The most seconds to wait for a game, or for the tournament's end." minimum(0) maximum(60)
// @Success 200 {object} wire.NextGame "The game, and a token for each of the entrant's seats."
// @Success 204 "There is none now."
// @Failure 403 {object} wire.Problem "forbidden"
// @Router /api/v1/tournaments/{id}/next [get]
func (a *api) getNextGame(c *gin.Context, id string, caller store.Caller) (any, error) {
	q := query{c: c}
	wait := q.wait()
	await := func() (any, error) {
		next, err := a.Tournaments.Next(c.Request.Context(), id, caller, wait)
		if next == nil {
			c.Status(http.StatusNoContent)
			return nil, err
		}
		return next, err
	}
	switch {
	case q.err != nil:
		return nil, q.err
	case wait == 0:
		return await()
	}
	return a.holdOpen(c, await)
}

// @Summary Start a tournament
// @Description Only its organiser may. Sending it again is harmless.
// @ID startTournament
// @Tags tournaments
// @Security Entrant
// @Success 200 {object} wire.Tournament "The tournament."
// @Failure 409 {object} wire.Problem "wrong_state"
// @Router /api/v1/tournaments/{id}/start [post]
func (a *api) startTournament(c *gin.Context, id string, caller store.Caller) (any, error) {
	return a.organise(c, id, caller, a.Tournaments.Begin)
}

// @Summary End a tournament early
// @Description Only its organiser may. Games that go on are abandoned, and do not count. Sending it again is harmless.
// @ID finishTournament
// @Tags tournaments
// @Security Entrant
// @Success 200 {object} wire.Tournament "The tournament, with its seed."
// @Router /api/v1/tournaments/{id}/finish [post]
func (a *api) finishTournament(c *gin.Context, id string, caller store.Caller) (any, error) {
	return a.organise(c, id, caller, a.Tournaments.Finish)
}

func (a *api) organise(c *gin.Context, id string, caller store.Caller, change func(context.Context, string, store.Caller) error) (any, error) {
	if _, err := decode(c, &struct{}{}); err != nil {
		return nil, err
	}
	if err := change(c.Request.Context(), id, caller); err != nil {
		return nil, err
	}
	return a.Tournaments.View(c.Request.Context(), id, caller, standingsListed)
}

// @Summary Remove an entrant
// @Description Only the organiser may, before the end. The entrant leaves the standings, and nobody is compared with them. In a duplicate a bot takes their seat.
// @ID removeEntrant
// @Tags tournaments
// @Security Entrant
// @Param n path integer true "The entrant's number." minimum(0)
// @Success 204 "They are out."
// @Failure 409 {object} wire.Problem "wrong_state"
// @Router /api/v1/tournaments/{id}/entrants/{n} [delete]
func (a *api) removeEntrant(c *gin.Context, id string, caller store.Caller) (any, error) {
	c.Status(http.StatusNoContent)
	return nil, a.Tournaments.Remove(c.Request.Context(), id, caller, c.Param("n"))
}
