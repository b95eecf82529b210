package hands

import (
	"context"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/solver"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Solve finds who wins an endgame, on one of the pool's cores.
func Solve(ctx context.Context, analysis *pool.Pool, endgame *wire.Endgame) (*wire.Solution, error) {
	puzzle, hands, err := readPuzzle(endgame)
	if err != nil {
		return nil, err
	}
	var found solver.Solution
	err = analysis.Offer(ctx, func() (err error) {
		found, err = solver.Solve(ctx, puzzle, solver.DefaultBudget)
		return err
	})
	return solutionOf(found, puzzle.Rules, hands), err
}

func readPuzzle(e *wire.Endgame) (puzzle solver.Puzzle, hands []engine.CardSet, err error) {
	if puzzle.Rules, err = e.ReadRules(); err != nil {
		return puzzle, nil, err
	}
	if len(e.Hands) < 2 || len(e.Hands) > engine.MaxSeats {
		return puzzle, nil, problem.New(problem.BadRequest, "hand_count", "most", engine.MaxSeats, "has", len(e.Hands)).At("hands")
	}
	piles := append(wire.Selections(e.Hands...), e.Against.Selection)
	e.Against.Selection = puzzle.Rules.Settle(e.Against.Selection, piles...)
	if puzzle.Against, err = wire.PlayToBeat(puzzle.Rules, e.Against, e.AgainstAs); err != nil {
		return puzzle, nil, err
	}
	sets, err := puzzle.Rules.SplitPack(piles...)
	if err != nil {
		return puzzle, nil, wire.InField("hands", err)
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
func solutionOf(found solver.Solution, rules engine.Rules, hands []engine.CardSet) *wire.Solution {
	hands = slices.Clone(hands)
	moveFor := func(seat int, play engine.Play) engine.Move {
		return (&engine.View{Rules: rules, Seat: seat, Hand: hands[seat]}).MoveFor(play)
	}
	written := &wire.Solution{Solved: found.Solved, WinningMoves: []replay.Move{}, Line: []replay.Move{}, Positions: found.Positions}
	for _, hand := range hands {
		written.Hands = append(written.Hands, hand.Indices())
	}
	if found.Solved {
		written.Wins = &found.Wins
	}
	listed := map[engine.Counts]bool{} // four wild cards can be spent in thousands of ways
	for _, play := range found.WinningMoves {
		if reading := play.Reading(); !listed[reading] {
			listed[reading], written.WinningMoves = true, append(written.WinningMoves, replay.MoveOf(0, moveFor(0, play)))
		}
	}
	for seq, step := range found.Line {
		move := moveFor(step.Seat, step.Play)
		hands[step.Seat], written.Line = hands[step.Seat].Without(move.Cards), append(written.Line, replay.MoveOf(seq, move))
	}
	return written
}
