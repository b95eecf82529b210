package handlers

import (
	"cmp"

	"github.com/doudizhu/doudizhu/internal/store"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// @Summary Take an open seat
// @Description Cards are dealt when the last seat is taken. With a player's token the seat becomes theirs, and joining again answers that seat.
// @ID joinGame
// @Tags seats
// @Param player body wire.Join false "Who joins."
// @Param Idempotency-Key header string false "A random secret of 16 to 255 characters. For 24 hours it gets the first answer again."
// @Success 200 {object} wire.Joined "The seat and its token."
// @Failure 409 {object} wire.Problem "table_full"
// @Failure 422 {object} wire.Problem "key_reused"
// @Router /api/v1/games/{id}/join [post]
func (a *api) join(c *gin.Context, id string, caller store.Caller) (any, error) {
	var body wire.Join
	key, err := decodeKeyed(c, caller, &body)
	if err != nil {
		return nil, err
	}
	entropy, err := body.ReadEntropy()
	if err != nil {
		return nil, err
	}
	return a.Tables.Join(c.Request.Context(), id, caller, body.Name, entropy, key)
}

// @Summary Give a seat up before the deal
// @ID leaveGame
// @Tags seats
// @Security Seat
// @Success 200 {object} wire.View "The spectator's view. The token no longer works."
// @Failure 409 {object} wire.Problem "game_over"
// @Failure 422 {object} wire.Problem "wrong_phase"
// @Router /api/v1/games/{id}/leave [post]
func (a *api) leave(c *gin.Context, id string, caller store.Caller, _ *struct{}) (any, error) {
	return a.Tables.Leave(c.Request.Context(), id, caller)
}

// @Summary Fill the open seats with bots
// @ID fillWithBots
// @Tags seats
// @Security Seat
// @Param bot body wire.BotChoice false "Which bot."
// @Success 200 {object} wire.View "The caller's view."
// @Failure 409 {object} wire.Problem "table_full"
// @Router /api/v1/games/{id}/bots [post]
func (a *api) fillWithBots(c *gin.Context, id string, caller store.Caller, body *wire.BotChoice) (any, error) {
	return a.Tables.FillWithBots(c.Request.Context(), id, caller, cmp.Or(body.Bot, "easy"))
}

// @Summary Turn auto-play on or off
// @Description On auto-play (托管) the easy bot moves for the seat. Two missed turns in a row turn it on, and the seat's own move turns it off.
// @ID setAutoPlay
// @Tags seats
// @Security Seat
// @Param choice body wire.AutoPlay true "On or off."
// @Success 200 {object} wire.View "The caller's view."
// @Failure 409 {object} wire.Problem "game_over"
// @Router /api/v1/games/{id}/auto-play [post]
func (a *api) setAutoPlay(c *gin.Context, id string, caller store.Caller, body *wire.AutoPlay) (any, error) {
	if body.On == nil {
		return nil, problem.New(problem.BadRequest, "on_missing").At("on")
	}
	return a.Tables.SetAutoPlay(c.Request.Context(), id, caller, *body.On)
}

// @Summary Ask for, or accept, the next game
// @Description It has the same seats, rules and tokens, and a fresh server seed. It is waiting until every person has accepted. Asking again is harmless.
// @ID rematch
// @Tags seats
// @Security Seat
// @Param rematch body wire.Rematch false "Entropy for the next shuffle."
// @Success 200 {object} wire.View "The caller's view of the next game."
// @Failure 409 {object} wire.Problem "game_not_finished"
// @Router /api/v1/games/{id}/rematch [post]
func (a *api) rematch(c *gin.Context, id string, caller store.Caller, body *wire.Rematch) (any, error) {
	entropy, err := body.ReadEntropy()
	if err != nil {
		return nil, err
	}
	return a.Tables.Rematch(c.Request.Context(), id, caller, entropy)
}
