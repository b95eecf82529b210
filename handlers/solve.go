package handlers

import (
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/solver"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

type endgame struct {
	rulesChoice
	// Two to four open hands in turn order, the mover's first.
	Hands []cards `json:"hands" swaggertype:"array,string" extensions:"x-cards"`
	// The landlord, as an index into hands. The others are a team.
	Landlord int `json:"landlord" default:"0" validate:"optional"`
	// The play on the table. Left out, the mover leads.
	Against cards `json:"against" swaggertype:"string" extensions:"x-cards" validate:"optional"`
	// Who made that play, as an index into hands. Left out, the last.
	AgainstSeat *int `json:"against_seat" validate:"optional"`
} // @name Endgame

type solution struct {
	// False if the search ran out of its budget. It never guesses.
	Solved bool `json:"solved"`
	// Whether the mover's side wins against the best defence; null unless solved.
	Wins *bool `json:"wins" extensions:"x-nullable"`
	// Every first move that wins.
	WinningMoves []replay.Move `json:"winning_moves"`
	// One line of best play to the end. Seats are indices into hands.
	Line []replay.Move `json:"line"`
	// How many positions were searched.
	Positions int `json:"positions" example:"5210"`
} // @name Solution

// @Summary	Solve an endgame with all cards open
// @Description	The budget is counted in positions, so the same question always gets the same answer.
// @ID			solveEndgame
// @Tags		hands
// @Param		endgame	body		endgame			true	"The position."
// @Success	200		{object}	solution		"Who wins, and how."
// @Failure	422		{object}	problemDocument	"bad_cards, not_a_play"
// @Router		/api/v1/hands/solve [post]
func (a *api) solveEndgame(c *gin.Context) error {
	var body endgame
	if _, err := decode(c, &body); err != nil {
		return err
	}
	puzzle, hands, err := body.readPuzzle()
	if err != nil {
		return err
	}
	var found solver.Solution
	err = a.Analysis.Offer(c.Request.Context(), func() (err error) {
		found, err = solver.Solve(c.Request.Context(), puzzle, solver.DefaultBudget)
		return err
	})
	return answer(c, solutionOf(found, puzzle.Rules, hands), err)
}

func (e *endgame) readPuzzle() (puzzle solver.Puzzle, hands []engine.CardSet, err error) {
	if puzzle.Rules, err = e.read(); err != nil {
		return puzzle, nil, err
	}
	if len(e.Hands) < 2 || len(e.Hands) > engine.MaxSeats {
		return puzzle, nil, problem.New(problem.BadRequest, "hands needs 2 to %d entries, and has %d", engine.MaxSeats, len(e.Hands))
	}
	if puzzle.Against, err = e.Against.asPlay(puzzle.Rules, "against"); err != nil {
		return puzzle, nil, err
	}
	sets, err := puzzle.Rules.SplitPack(append(selectionsOf(e.Hands...), e.Against.Selection)...)
	if err != nil {
		return puzzle, nil, inField("hands", err)
	}
	hands = sets[:len(e.Hands)]
	for _, hand := range hands {
		puzzle.Hands = append(puzzle.Hands, puzzle.Rules.Count(hand))
	}
	puzzle.Landlord, puzzle.AgainstSeat = e.Landlord, len(hands)-1
	if e.AgainstSeat != nil {
		puzzle.AgainstSeat = *e.AgainstSeat
	}
	return puzzle, hands, nil
}

// solutionOf gives the solver's ranks their actual cards.
func solutionOf(found solver.Solution, rules engine.Rules, hands []engine.CardSet) solution {
	hands = slices.Clone(hands)
	moveFor := func(seat int, play engine.Play) engine.Move {
		return (&engine.View{Rules: rules, Seat: seat, Hand: hands[seat]}).MoveFor(play)
	}
	written := solution{Solved: found.Solved, WinningMoves: []replay.Move{}, Line: []replay.Move{}, Positions: found.Positions}
	if found.Solved {
		written.Wins = &found.Wins
	}
	for _, play := range found.WinningMoves {
		written.WinningMoves = append(written.WinningMoves, replay.MoveOf(0, moveFor(0, play)))
	}
	for seq, step := range found.Line {
		move := moveFor(step.Seat, step.Play)
		hands[step.Seat], written.Line = hands[step.Seat].Without(move.Cards), append(written.Line, replay.MoveOf(seq, move))
	}
	return written
}
