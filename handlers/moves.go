package handlers

import (
	"context"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/replay"
)

// newMove takes any move that the server gave out, with all its fields.
type newMove struct {
	Action engine.Action `json:"action"`
	// For a bid. Under grab bidding, a call and a grab are both 1.
	Bid *int `json:"bid" minimum:"1" maximum:"3" validate:"optional"`
	// For a play.
	Cards playedCards `json:"cards" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// The game's seq as the mover saw it. Only with it is a retry safe.
	Seq *int `json:"seq" validate:"optional"`
	// If given, it must be the token's seat.
	Seat *int `json:"seat" validate:"optional"`

	// The rest is what the server adds to the moves that it gives out, and ignores here.
	Play        *replay.Play                 `json:"play" swaggerignore:"true"`
	By          string                       `json:"by" swaggerignore:"true"`
	At          string                       `json:"at" swaggerignore:"true"`
	Reason      *struct{ Code, Text string } `json:"reason" swaggerignore:"true"`
	Probability float64                      `json:"probability" swaggerignore:"true"`
	WinChance   float64                      `json:"win_chance" swaggerignore:"true"`
} // @name NewMove

type moveList struct {
	Data []replay.Move `json:"data"`
	// The cursor of the next page; null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable"`
} // @name MoveList

func (m *newMove) read() (table.Attempt, error) {
	attempt := table.Attempt{
		Action: engine.Action(fold(string(m.Action))), Cards: m.Cards.Selection, Unreadable: m.Cards.unreadable, Seq: m.Seq, Seat: m.Seat,
	}
	if m.Bid != nil {
		attempt.Bid = *m.Bid
	}
	var err error
	switch action := attempt.Action; {
	case action != engine.ActionBid && action != engine.ActionDouble && action != engine.ActionPlay && action != engine.ActionPass:
		err = problem.New(problem.BadRequest, "action must be bid, double, play or pass, not %.40q", m.Action)
	case action == engine.ActionBid && m.Bid == nil:
		err = problem.New(problem.BadRequest, "bid is missing")
	case action == engine.ActionPlay && !m.Cards.given:
		err = problem.New(problem.BadRequest, "cards is missing")
	case action != engine.ActionBid && attempt.Bid != 0:
		err = problem.New(problem.BadRequest, "a %s has no bid", action)
	case action != engine.ActionPlay && m.Cards.Len() > 0:
		err = problem.New(problem.BadRequest, "a %s has no cards", action)
	case m.Seq != nil && *m.Seq < 0:
		err = problem.New(problem.BadRequest, "seq cannot be negative")
	}
	return attempt, err
}

// @Summary	Bid, double, play or pass
// @Description	The answer comes once the move is on disk. The same seat's same move at its seq is answered 200 and not made twice. With until=my_turn, wait and include=legal_moves, a bot needs one request a turn.
// @ID			makeMove
// @Tags		moves
// @Security	Seat
// @Param		id				path		string			true	"The game."
// @Param		move			body		newMove			true	"The move. Any move that the server gave out will do, with all its fields."
// @Param		wait			query		number			false	"The most seconds to wait after the move. It needs after, after_version or until."	minimum(0)	maximum(60)
// @Param		after			query		integer			false	"Wait for more moves than this, or the end."
// @Param		after_version	query		integer			false	"Wait for a version above this."
// @Param		until			query		string			false	"Wait for the mover's next turn, or the end."	Enums(my_turn)
// @Param		include			query		[]string		false	"Lists to add to the view."						Enums(legal_moves, moves)	collectionFormat(csv)
// @Success	200				{object}	table.View		"The mover's view."
// @Failure	403				{object}	problemDocument	"forbidden"
// @Failure	409				{object}	problemDocument	"stale_move, game_over, not_your_turn"
// @Failure	422				{object}	problemDocument	"bad_cards, not_in_hand, not_a_play, does_not_beat, must_lead, bad_bid, bomb_limit, wrong_phase"
// @Router		/api/v1/games/{id}/moves [post]
func (a *api) makeMove(c *gin.Context) error {
	var body newMove
	id, token, err := seatRequest(c, &body)
	if err != nil {
		return err
	}
	attempt, err := body.read()
	if err != nil {
		return err
	}
	return a.answerView(c, func(wait table.Wait, include table.Include) (*table.View, error) {
		return a.Tables.Move(c.Request.Context(), id, token, attempt, wait, include)
	})
}

// @Summary	List the moves so far
// @ID			listMoves
// @Tags		moves
// @Security	Seat
// @Param		id		path		string		true	"The game."
// @Param		limit	query		integer		false	"The most moves in the page."	minimum(1)	maximum(1000)	default(1000)
// @Param		cursor	query		string		false	"The next_cursor of the page before."
// @Success	200		{object}	moveList	"In order, bids and passes too."
// @Router		/api/v1/games/{id}/moves [get]
func (a *api) listMoves(c *gin.Context) error { return answerMoves(c, a.Tables.Moves) }

// @Summary	List the caller's legal moves
// @ID			listLegalMoves
// @Tags		moves
// @Security	Seat
// @Param		id		path		string		true	"The game."
// @Param		limit	query		integer		false	"The most moves in the page."	minimum(1)	maximum(1000)	default(1000)
// @Param		cursor	query		string		false	"The next_cursor of the page before."
// @Success	200		{object}	moveList	"Each distinct play by rank once, then the pass where it is allowed. Empty out of turn."
// @Router		/api/v1/games/{id}/legal-moves [get]
func (a *api) listLegalMoves(c *gin.Context) error { return answerMoves(c, a.Tables.LegalMoves) }

func answerMoves(c *gin.Context, list func(ctx context.Context, id, token string) ([]replay.Move, error)) error {
	id, token, err := caller(c)
	if err != nil {
		return err
	}
	q := query{c: c}
	page := q.span()
	if q.err != nil {
		return q.err
	}
	moves, err := list(c.Request.Context(), id, token)
	data, next := cut(moves, page)
	return answer(c, moveList{data, next}, err)
}
