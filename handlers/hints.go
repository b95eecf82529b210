package handlers

import (
	"cmp"
	"fmt"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/ai/position"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
)

type hintList struct {
	// At most five, best first.
	Data []table.Hint `json:"data"`
} // @name HintList

type knownPosition struct {
	rulesChoice
	// The seat to advise.
	Seat int `json:"seat" default:"0" validate:"optional"`
	// Its hand as dealt. The landlord's may include the kitty.
	Hand cards `json:"hand" swaggertype:"string" extensions:"x-cards"`
	// The kitty, if the seat has seen it.
	Kitty cards `json:"kitty" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// If given, the moves have no bidding.
	Landlord *int `json:"landlord" validate:"optional"`
	// The landlord's bid, where the bidding is left out.
	Bid int `json:"bid" minimum:"1" maximum:"3" default:"1" validate:"optional"`
	// Who bid first, unless the first move names its seat.
	FirstBidder int `json:"first_bidder" validate:"optional"`
	// Every move so far, passes too. A move without a seat is that of the seat to move.
	Moves []newMove `json:"moves" validate:"optional"`
} // @name KnownPosition

// @Summary	Ask for good moves
// @Description	They come from the strong bot, which sees only what the caller sees.
// @ID			getHints
// @Tags		moves
// @Security	Seat
// @Param		id	path		string			true	"The game."
// @Success	200	{object}	hintList		"Empty when it is not the caller's turn."
// @Failure	403	{object}	problemDocument	"hints_off"
// @Router		/api/v1/games/{id}/hint [get]
func (a *api) getHints(c *gin.Context) error {
	id, token, err := caller(c)
	if err != nil {
		return err
	}
	hints, err := a.Tables.Hints(c.Request.Context(), id, token)
	return answer(c, hintList{hints}, err)
}

// @Summary	Ask for good moves in a position from any table
// @ID			advise
// @Tags		hands
// @Param		position	body		knownPosition	true	"What one seat knows."
// @Success	200			{object}	hintList		"Empty when it is not that seat's turn."
// @Failure	409			{object}	problemDocument	"game_over, not_your_turn"
// @Failure	422			{object}	problemDocument	"bad_cards, not_in_hand, not_a_play, does_not_beat, must_lead, bad_bid, bomb_limit, wrong_phase"
// @Router		/api/v1/hands/advise [post]
func (a *api) advise(c *gin.Context) error {
	var body knownPosition
	if _, err := decode(c, &body); err != nil {
		return err
	}
	known, err := body.readKnown()
	if err != nil {
		return err
	}
	sight, err := position.View(known)
	if err != nil {
		return err
	}
	hints, err := a.Tables.Advise(c.Request.Context(), sight)
	return answer(c, hintList{hints}, err)
}

func (p *knownPosition) readKnown() (known position.Known, err error) {
	known = position.Known{
		Seat: p.Seat, Hand: p.Hand.Selection, Kitty: p.Kitty.Selection,
		Landlord: p.Landlord, Bid: p.Bid, FirstBidder: p.FirstBidder,
	}
	if !p.Hand.given {
		return known, problem.New(problem.BadRequest, "hand is missing")
	}
	for seq, move := range p.Moves {
		attempt, err := move.read()
		if err = cmp.Or(err, attempt.Unreadable); err != nil {
			return known, inField(fmt.Sprintf("move %d", seq), err)
		}
		known.Moves = append(known.Moves, position.Move{Seat: attempt.Seat, Action: attempt.Action, Bid: attempt.Bid, Cards: attempt.Cards})
	}
	known.Rules, err = p.read()
	return known, err
}
