package handlers

import (
	"context"

	"github.com/doudizhu/doudizhu/internal/store"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/study/hands"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// @Summary Bid, double, play or pass
// @Description The answer comes once the move is on disk. The same seat's same move at its seq is answered 200 and not made twice. With until=my_turn, wait and include=legal_moves, a bot needs one request a turn.
// @ID makeMove
// @Tags moves
// @Security Seat
// @Param move body wire.NewMove true "The move. Any move that the server gave out will do, with all its fields."
// @Param wait query number false "The most seconds to wait after the move. It needs after, after_version or until." minimum(0) maximum(60)
// @Param after query integer false "Wait for more moves than this, or the end."
// @Param after_version query integer false "Wait for a version above this."
// @Param until query string false "Wait for the mover's next turn, or the end." Enums(my_turn)
// @Param include query []string false "Lists to add to the view." Enums(legal_moves, moves) collectionFormat(csv)
// @Success 200 {object} wire.View "The mover's view."
// @Failure 403 {object} wire.Problem "forbidden"
// @Failure 409 {object} wire.Problem "stale_move, game_over, not_your_turn"
// @Failure 422 {object} wire.Problem "bad_cards, not_in_hand, not_a_play, ambiguous_play, does_not_beat, must_lead, bad_bid, bomb_limit, wrong_phase"
// @Router /api/v1/games/{id}/moves [post]
func (a *api) makeMove(c *gin.Context, id string, caller store.Caller, body *wire.NewMove) (any, error) {
	if err := body.Check(); err != nil {
		return nil, err
	}
	return a.answerView(c, func(wait table.Wait, include table.Include) (*wire.View, error) {
		return a.Tables.Move(c.Request.Context(), id, caller, body, wait, include)
	})
}

// @Summary List the moves so far
// @ID listMoves
// @Tags moves
// @Security Seat
// @Param limit query integer false "The most moves in the page." minimum(1) maximum(1000) default(1000)
// @Param cursor query string false "The next_cursor of the page before."
// @Success 200 {object} wire.MoveList "In order, bids and passes too."
// @Router /api/v1/games/{id}/moves [get]
func (a *api) listMoves(c *gin.Context, id string, caller store.Caller) (any, error) {
	return answerMoves(c, id, caller, a.Tables.Moves)
}

// @Summary List the caller's legal moves
// @ID listLegalMoves
// @Tags moves
// @Security Seat
// @Param limit query integer false "The most moves in the page." minimum(1) maximum(1000) default(1000)
// @Param cursor query string false "The next_cursor of the page before."
// @Success 200 {object} wire.MoveList "Each distinct play by rank once, then the pass where it is allowed. Empty out of turn."
// @Router /api/v1/games/{id}/legal-moves [get]
func (a *api) listLegalMoves(c *gin.Context, id string, caller store.Caller) (any, error) {
	return answerMoves(c, id, caller, a.Tables.LegalMoves)
}

func answerMoves(c *gin.Context, id string, caller store.Caller, list func(ctx context.Context, id string, caller store.Caller) ([]replay.Move, error)) (any, error) {
	q := query{c: c}
	page := q.span()
	if q.err != nil {
		return nil, q.err
	}
	moves, err := list(c.Request.Context(), id, caller)
	data, next := cut(moves, page)
	return wire.MoveList{Data: data, NextCursor: next}, err
}

// @Summary Ask for good moves
// @Description They come from the expert bot, or under load from the strong one. Either sees only what the caller sees.
// @ID getHints
// @Tags moves
// @Security Seat
// @Success 200 {object} wire.HintList "Empty when it is not the caller's turn."
// @Failure 403 {object} wire.Problem "hints_off"
// @Router /api/v1/games/{id}/hint [get]
func (a *api) getHints(c *gin.Context, id string, caller store.Caller) (any, error) {
	known, err := a.Tables.KnownForHints(c.Request.Context(), id, caller)
	if err != nil {
		return nil, err
	}
	return hands.Hints(c.Request.Context(), a.Bots, known, language(c))
}
