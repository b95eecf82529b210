// Package solver finds who wins an ending of two to four open hands when all
// play perfectly, the farmers as a team.
//
// Work is counted in positions, one for each move that the search lists, so the
// same puzzle and budget always give the same answer.
package solver

import (
	"context"

	"github.com/doudizhu/doudizhu/engine"
)

// DefaultBudget takes about two seconds of one core to use up.
const DefaultBudget = 10_000_000

// Step is one turn of a line of play. The zero Play is a pass.
type Step struct {
	Seat int
	Play engine.Play
}

// Solution is all that [Solve] finds. Unless Solved, only Positions is set.
type Solution struct {
	Solved bool
	// Wins is whether the mover's side wins.
	Wins bool
	// WinningMoves are in the order of [engine.Rules.AppendEverySpending], a pass last. So a
	// reading comes once for each set of cards with which it wins.
	WinningMoves []engine.Play
	// Line plays on until a hand of the winning side is empty, passes included.
	Line      []Step
	Positions int
}

// Verdict is what [Decide] finds. Unless Solved, only Positions is set.
type Verdict struct {
	Solved bool
	// Wins is whether the mover's side wins, and Move is then one way to.
	Wins      bool
	Move      engine.Play
	Positions int
}

// Solve finds the winner, every winning move and one line of play, within a
// budget of positions. It fails with [engine.ErrBadSetup], [engine.ErrBadCards]
// or the context's error.
func Solve(ctx context.Context, puzzle Puzzle, budget int) (Solution, error) {
	if err := puzzle.check(); err != nil {
		return Solution{}, err
	}
	s, start := newSearch(ctx, &puzzle, budget), puzzle.start()
	defer s.release()

	var winning []engine.Play
	moves := s.appendMoves(nil, &start)
	s.spend(len(moves))
	for i := 0; i < len(moves) && !s.stopped; i++ {
		if s.winsBy(&start, &moves[i]) {
			winning = append(winning, moves[i])
		}
	}
	line := s.playOut(start)
	if s.stopped {
		return Solution{Positions: s.positions}, ctx.Err()
	}
	return Solution{Solved: true, Wins: len(winning) > 0, WinningMoves: winning, Line: line, Positions: s.positions}, nil
}

// Decide finds only the winner and one winning move, and fails as [Solve] does.
// Its cost follows the positions that it searches, so it suits many small calls.
func Decide(ctx context.Context, puzzle Puzzle, budget int) (Verdict, error) {
	if err := puzzle.check(); err != nil {
		return Verdict{}, err
	}
	s, start := newSearch(ctx, &puzzle, budget), puzzle.start()
	defer s.release()

	move, wins := s.bestMove(&start)
	if s.stopped {
		return Verdict{Positions: s.positions}, ctx.Err()
	}
	return Verdict{Solved: true, Wins: wins, Move: move, Positions: s.positions}, nil
}

// playOut returns a line in which the winning side makes only winning moves.
func (s *search) playOut(n node) (line []Step) {
	for !s.stopped {
		play, wins := s.bestMove(&n)
		if !wins {
			play = s.resistance(&n)
		}
		line = append(line, Step{int(n.turn), play})
		if play.Counts == n.hands[n.turn] {
			break
		}
		n.do(&play)
	}
	return line
}

// resistance returns a natural move for a seat that has lost. It beats an
// opponent if it can, so that the line shows why that does not help.
func (s *search) resistance(n *node) engine.Play {
	if n.turn != n.owner && s.sameSide(n.turn, n.owner) {
		return engine.Play{}
	}
	moves, threats := s.appendMoves(nil, n), s.threatsTo(n)
	var best engine.Play
	var lowest int
	for _, play := range moves {
		if cost, _ := s.rate(n, &threats, &play); !play.IsPass() && (best.IsPass() || cost < lowest) {
			best, lowest = play, cost
		}
	}
	return best
}
