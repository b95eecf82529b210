package handlers

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// @Summary Look for people to play with
// @Description It replaces the caller's earlier seek. If that one has seated them with other people in the same pool, and they have not left that game, the answer is that seek. The game is rated if accounts alone sit in it. Bot accounts meet only each other.
// @ID createSeek
// @Tags ratings
// @Security Player
// @Param seek body wire.NewSeek false "The pool, and whether bots may fill the table."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the same seek again."
// @Param X-API-Key header string false "The operator's key, if the server requires it for making games."
// @Success 201 {object} wire.Seek "The seek, which may be matched already."
// @Failure 422 {object} wire.Problem "key_reused"
// @Router /api/v1/seeks [post]
func (a *api) createSeek(c *gin.Context, caller store.Caller) (any, error) {
	var body wire.NewSeek
	key, err := decodeKeyed(c, caller, &body)
	if err != nil {
		return nil, err
	}
	var address string
	if _, limited := c.Get(allowanceKey); limited && !a.RateSharedAddresses {
		address = limit.Network(a.clientAddr(c)).String()
	}
	seek, err := a.Matches.Seek(c.Request.Context(), caller.Player, body, address, key)
	if err == nil {
		c.Header("Location", basePath(c)+"/api/v1/seeks/"+seek.ID)
		c.Status(http.StatusCreated)
	}
	return seek, err
}

// @Summary Read the caller's seek, or wait for its game
// @Description A seek that nobody has read for 90 seconds lapses. One that has lapsed, or was replaced or given up, is not found.
// @ID getSeek
// @Tags ratings
// @Security Player
// @Param id path string true "The seek."
// @Param wait query number false "The most seconds to wait for a game. The answer is 200 either way." minimum(0) maximum(60)
// @Success 200 {object} wire.Seek "The seek."
// @Router /api/v1/seeks/{id} [get]
func (a *api) getSeek(c *gin.Context, caller store.Caller) (any, error) {
	q := query{c: c}
	id, wait := q.pathID(store.ErrNoSeek), q.wait()
	await := func() (any, error) { return a.Matches.Await(c.Request.Context(), caller.Player.ID, id, wait) }
	switch {
	case q.err != nil:
		return nil, q.err
	case wait == 0:
		return await()
	}
	return a.holdOpen(c, await)
}

// @Summary Give a seek up
// @ID deleteSeek
// @Tags ratings
// @Security Player
// @Param id path string true "The seek."
// @Success 204 "It will not be matched."
// @Failure 409 {object} wire.Problem "already_matched"
// @Router /api/v1/seeks/{id} [delete]
func (a *api) deleteSeek(c *gin.Context, caller store.Caller) (any, error) {
	q := query{c: c}
	id := q.pathID(store.ErrNoSeek)
	if q.err != nil {
		return nil, q.err
	}
	c.Status(http.StatusNoContent)
	return nil, a.Matches.GiveUp(c.Request.Context(), caller.Player.ID, id)
}
