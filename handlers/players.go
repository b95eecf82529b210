package handlers

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/player"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// @Summary Make a guest or an account
// @Description Without a password it is a guest, whose name is only a label. An account's name is unique whatever its case, width or spaces, and no guest may take it.
// @ID createPlayer
// @Tags players
// @Param player body wire.NewPlayer false "Every field is optional."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success 201 {object} wire.SignedIn "The player, and their token."
// @Failure 409 {object} wire.Problem "name_taken"
// @Failure 422 {object} wire.Problem "key_reused"
// @Router /api/v1/players [post]
func (a *api) createPlayer(c *gin.Context) (any, error) {
	var body wire.NewPlayer
	key, err := decodeKeyed(c, store.Caller{}, &body)
	if err != nil {
		return nil, err
	}
	return answerSignedIn(c, body.SessionChoice, func() (*wire.SignedIn, error) { return a.Players.Create(c.Request.Context(), body, key) })
}

// @Summary Read a player
// @ID getPlayer
// @Tags players
// @Param id path string true "The player."
// @Success 200 {object} wire.Account "The player."
// @Router /api/v1/players/{id} [get]
func (a *api) getPlayer(c *gin.Context) (any, error) {
	id := fold(c.Param("id"))
	if !store.IsID(id) {
		return nil, store.ErrNoPlayer
	}
	return a.Players.Profile(c.Request.Context(), id)
}

// @Summary Read the caller
// @ID getMe
// @Tags players
// @Security Player
// @Success 200 {object} wire.Account "The player."
// @Router /api/v1/me [get]
func (a *api) getMe(c *gin.Context, caller store.Caller) (any, error) {
	keepCookie(c, caller, player.SessionLasts)
	return a.Players.Profile(c.Request.Context(), caller.Player.ID)
}

// @Summary Change the caller's name or password
// @Description A guest who sets both becomes an account, and keeps everything.
// @ID changeMe
// @Tags players
// @Security Player
// @Param change body wire.PlayerChange true "What is left out stays."
// @Success 200 {object} wire.Account "The player."
// @Failure 409 {object} wire.Problem "name_taken"
// @Router /api/v1/me [patch]
func (a *api) changeMe(c *gin.Context, caller store.Caller) (any, error) {
	var body wire.PlayerChange
	if _, err := decode(c, &body); err != nil {
		return nil, err
	}
	return a.Players.Change(c.Request.Context(), caller, body)
}

// @Summary Delete the caller for good
// @ID deleteMe
// @Tags players
// @Security Player
// @Success 204 "Every token has ended, and the name is off every game. The games still replay."
// @Router /api/v1/me [delete]
func (a *api) deleteMe(c *gin.Context, caller store.Caller) (any, error) {
	if err := a.Players.Delete(c.Request.Context(), caller.Player); err != nil {
		return nil, err
	}
	keepCookie(c, caller, 0)
	c.Status(http.StatusNoContent)
	return nil, nil
}

// @Summary Make seats the caller's, on proof of their tokens
// @Description A wrong proof is passed over, as are another player's seat and a second seat in one game. A claimed game is never rated.
// @ID claimSeats
// @Tags players
// @Security Player
// @Param claims body wire.Claims true "Games, each with the token of a seat."
// @Success 200 {object} wire.Claimed "The games that are now the caller's."
// @Router /api/v1/me/claims [post]
func (a *api) claimSeats(c *gin.Context, caller store.Caller) (any, error) {
	var body wire.Claims
	if _, err := decode(c, &body); err != nil {
		return nil, err
	}
	ctx := c.Request.Context()
	return pool.Charged(ctx, func() (wire.Claimed, error) { return a.Players.Claim(ctx, caller.Player.ID, body.Seats) })
}
