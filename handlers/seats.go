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

// @Summary Leave a table
// @Description Before the deal the seat becomes open, and its token no longer works. A dealt game can be left only if it has away_seconds: the seat is then away and on auto-play, and can be taken back.
// @ID leaveGame
// @Tags seats
// @Security Seat
// @Success 200 {object} wire.View "The spectator's view, or after the deal the seat's."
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
// @Failure 422 {object} wire.Problem "no_network"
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

// @Summary Free a seat that has not accepted a rematch
// @Description Only in a game with away_seconds, and by a seat that has accepted. The seat's token stops working there, and the series begins again.
// @ID freeSeat
// @Tags seats
// @Security Seat
// @Param seat body wire.FreeSeat true "Which seat, and for whom."
// @Success 200 {object} wire.View "The caller's view."
// @Failure 409 {object} wire.Problem "game_over"
// @Failure 422 {object} wire.Problem "no_network"
// @Router /api/v1/games/{id}/free-seat [post]
func (a *api) freeSeat(c *gin.Context, id string, caller store.Caller, body *wire.FreeSeat) (any, error) {
	seat, err := body.ReadSeat()
	if err != nil {
		return nil, err
	}
	return a.Tables.FreeSeat(c.Request.Context(), id, caller, seat, body.Bot)
}

// @Summary Have the server play for somebody who is gone
// @Description Any seat may ask, from the other seat's stand_in_at on. It turns that seat's auto-play on. The seat stays its person's, who can take it back.
// @ID standIn
// @Tags seats
// @Security Seat
// @Param seat body wire.OtherSeat true "Which seat."
// @Success 200 {object} wire.View "The caller's view."
// @Failure 409 {object} wire.Problem "game_over"
// @Router /api/v1/games/{id}/stand-in [post]
func (a *api) standIn(c *gin.Context, id string, caller store.Caller, body *wire.OtherSeat) (any, error) {
	seat, err := body.ReadSeat()
	if err != nil {
		return nil, err
	}
	return a.Tables.StandIn(c.Request.Context(), id, caller, seat)
}

// @Summary Say a fixed phrase
// @Description It becomes the seat's said in everybody's view, before, during or after the game. A seat may say one every 3 seconds.
// @ID sayPhrase
// @Tags seats
// @Security Seat
// @Param phrase body wire.NewPhrase true "Which phrase."
// @Success 200 {object} wire.View "The caller's view."
// @Router /api/v1/games/{id}/phrases [post]
func (a *api) sayPhrase(c *gin.Context, id string, caller store.Caller, body *wire.NewPhrase) (any, error) {
	return a.Tables.Say(c.Request.Context(), id, caller, body.Phrase)
}
