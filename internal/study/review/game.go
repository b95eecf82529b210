package review

import (
	"context"
	"fmt"
	"math"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/replay"
)

// Of reviews the game that began from setup, on one core. Moves that stop short
// of the end are those of an abandoned game. It fails if one is not legal.
func Of(ctx context.Context, setup engine.Setup, moves []engine.Move) (*Review, error) {
	game, err := engine.NewGame(setup)
	if err != nil {
		return nil, err
	}
	review := &Review{Version: Version, Moves: make([]Move, len(moves)), Seats: make([]Seat, setup.Rules.Seats())}
	var open openPlay
	open.beginOnceLandlord(game)
	scores := make([]float64, len(review.Seats))
	for seq, move := range moves {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		view := game.View(move.Seat)
		if move, err = game.Apply(move); err != nil {
			return nil, fmt.Errorf("move %d: %w", seq, err)
		}
		verdict := assess(&view, move)
		if view.Phase == engine.PhasePlaying {
			verdict.explainPlay(open.latest())
			open.add(&view, move.Play)
		} else {
			verdict.explainStake()
			open.beginOnceLandlord(game)
		}
		review.Moves[seq] = verdict.Move
		review.Seats[move.Seat].Grades.add(verdict.Grade)
		scores[move.Seat] += verdict.accuracy()
	}
	if err := open.chart(ctx, review); err != nil {
		return nil, err
	}
	review.sumUpSeats(scores)
	return review, nil
}

// OfRecord is [Of] for a record.
func OfRecord(ctx context.Context, record *replay.Record) (*Review, error) {
	setup, err := record.Setup()
	if err != nil {
		return nil, err
	}
	game, err := record.Rebuild(len(record.Moves))
	if err != nil {
		return nil, err
	}
	return Of(ctx, setup, game.Moves())
}

// sumUpSeats takes, for each seat, the sum of its moves' accuracies.
func (r *Review) sumUpSeats(scores []float64) {
	for i := range r.Seats {
		seat := &r.Seats[i]
		seat.Seat = i
		if choices := seat.Grades.Choices(); choices > 0 {
			seat.Accuracy = new(math.Round(10*scores[i]/float64(choices)) / 10)
		}
	}
}

// Choices returns the number of moves that were not forced.
func (c GradeCounts) Choices() int { return c.Best + c.Good + c.Inaccuracy + c.Mistake + c.Blunder }

func (c *GradeCounts) add(grade Grade) {
	counts := map[Grade]*int{
		Forced: &c.Forced, Best: &c.Best, Good: &c.Good, Inaccuracy: &c.Inaccuracy, Mistake: &c.Mistake, Blunder: &c.Blunder,
	}
	*counts[grade]++
}

// rounded keeps three decimals, which is more than the judge knows. Going
// through an integer leaves no −0.
func rounded(value float64) float64 { return float64(int(math.Round(1000*value))) / 1000 }
