// Package review grades the moves of a finished game on what each player could
// know, and follows the landlord's chance with all cards open. docs/bots.md
// gives the method, and docs/measurements.md how well it works.
package review

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Version names the method, the networks and the bot behind a review. Raise it
// whenever a game's review would change, so that stored ones are made again.
const Version = 2

// leastAtStake is added to a seat's stakes, so that sampling error does not decide
// its accuracy in a game where nothing could be changed.
const leastAtStake = 0.01

// Of reviews the game that began from setup, on one core. Moves that stop short
// of the end are those of an abandoned game. It fails if one is not legal.
func Of(ctx context.Context, setup engine.Setup, moves []engine.Move) (*wire.Review, error) {
	return full.ofMoves(ctx, setup, moves, func() {})
}

// checkRules refuses a game that no network can judge.
func checkRules(rules engine.Rules) error { return tuning.CheckNetworks(rules, "review") }

// ofMoves calls graded after each move.
func (e effort) ofMoves(ctx context.Context, setup engine.Setup, moves []engine.Move, graded func()) (*wire.Review, error) {
	if err := checkRules(setup.Rules); err != nil {
		return nil, err
	}
	game, err := engine.NewGame(setup)
	if err != nil {
		return nil, err
	}
	review := &wire.Review{Version: Version, Moves: make([]wire.ReviewedMove, len(moves)), Seats: make([]wire.ReviewedSeat, setup.Rules.Seats())}
	var open openPlay
	open.beginOnceLandlord(game)
	for seq, move := range moves {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		before := game.Clone()
		if move, err = game.Apply(move); err != nil {
			return nil, fmt.Errorf("move %d: %w", seq, err)
		}
		verdict := e.verdictOn(before, move)
		if before.Phase() == engine.PhasePlaying && move.Action != engine.ActionShow {
			open.add(verdict.view, move.Play)
		} else {
			open.beginOnceLandlord(game)
		}
		review.Moves[seq] = verdict.ReviewedMove
		graded()
	}
	if err := open.chart(ctx, review); err != nil {
		return nil, err
	}
	sumUpSeats(review)
	putInto(phrase.English, review.Moves...)
	return review, nil
}

// verdictOn grades a legal move in the game as it stands, and explains it if it is a fault.
func (e effort) verdictOn(game *engine.Game, move engine.Move) *verdict {
	v := e.assess(new(game.View(move.Seat)), move)
	if !v.Grade.IsFault() {
		return v
	}
	v.Line = lineFrom(game, v.best)
	switch {
	case move.Action == engine.ActionShow:
		v.Reason = because(wire.RashShow, "points", *v.ScoreLoss)
	case game.Phase() == engine.PhasePlaying:
		v.explainPlay(game.Position())
	default:
		v.explainStake()
	}
	return v
}

func (e effort) ofRecord(ctx context.Context, record *replay.Record, graded func()) (*wire.Review, error) {
	setup, err := record.Setup()
	if err != nil {
		return nil, err
	}
	game, err := record.Rebuild(len(record.Moves))
	if err != nil {
		return nil, err
	}
	return e.ofMoves(ctx, setup, game.Moves(), graded)
}

func sumUpSeats(r *wire.Review) {
	for i := range r.Seats {
		seat := &r.Seats[i]
		own := slices.DeleteFunc(slices.Clone(r.Moves), func(move wire.ReviewedMove) bool { return move.Seat != i })
		seat.Seat, seat.Accuracy = i, accuracyOf(own)
		for _, move := range own {
			seat.Grades.Add(move.Grade)
		}
	}
}

// accuracyOf is nil if all the moves were forced.
func accuracyOf(moves []wire.ReviewedMove) *float64 {
	cost, atStake, chose := 0.0, leastAtStake, false
	for _, move := range moves {
		if move.Grade != wire.Forced {
			cost, atStake, chose = cost+*move.Cost, atStake+*move.AtStake, true
		}
	}
	if !chose {
		return nil
	}
	return new(math.Round(1000*(1-cost/atStake)) / 10)
}

// rounded keeps three decimals, which is more than the judge knows. Going
// through an integer leaves no −0.
func rounded(value float64) float64 { return float64(int(math.Round(1000*value))) / 1000 }
