// Package audit measures whether reviews are right, on games among bots.
package audit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/study/review"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// Audit is what to play. Its result depends on nothing else.
type Audit struct {
	arena.Series
	// Bots each play every deal, with all seats to themselves. The win graph is
	// checked on the games of strong, and the faults on those of easy.
	Bots []string
}

// findings is what the games of one deal showed.
type findings struct {
	judge  [bins]bin // of the strong bot's game
	solver bin
	// faults counts the easy bot's mistakes and blunders, and charged sums their
	// losses. Strong bots played on from each: the mover's side won afterBest
	// times from the best move, and afterMade times from the move made.
	faults, charged, afterBest, afterMade float64
	// accuracy sums that of the seats that had one, for each bot.
	accuracy, seats []float64
}

// Check tidies the bots' names, and fails, naming the cause, if the audit cannot be run.
func (a *Audit) Check() error {
	if len(a.Bots) == 0 {
		return errors.New("name at least one bot")
	}
	for i, name := range a.Bots {
		if _, err := bot.New(name); err != nil {
			return err
		}
		if a.Bots[i] = strings.ToLower(strings.TrimSpace(name)); slices.Contains(a.Bots[:i], a.Bots[i]) {
			return fmt.Errorf("the bot %s is named twice", a.Bots[i])
		}
	}
	return a.Series.Check()
}

// Run plays a checked audit on all cores, and calls played after each deal, from
// several goroutines at once.
func (a *Audit) Run(ctx context.Context, played func() error) (*Report, error) {
	deals := make([]findings, a.Deals)
	err := a.EachDeal(ctx, func(ctx context.Context, number int, setup engine.Setup) error {
		if err := deals[number].examine(ctx, setup, a.Bots); err != nil {
			return err
		}
		return played()
	})
	if err != nil {
		return nil, err
	}
	return a.report(deals), nil
}

func (f *findings) examine(ctx context.Context, setup engine.Setup, bots []string) error {
	for _, name := range bots {
		game, err := arena.SelfPlay(setup, name)
		if err != nil {
			return err
		}
		reviewed, err := review.Of(ctx, setup, game.Moves())
		if err != nil {
			return err
		}
		f.addAccuracy(reviewed)
		switch name {
		case "strong":
			f.addGraph(reviewed, game.Result().Winner == engine.Landlord)
		case "easy":
			if err := f.addFaults(reviewed, setup, game.Moves()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *findings) addAccuracy(reviewed *wire.Review) {
	var total, seats float64
	for _, seat := range reviewed.Seats {
		if seat.Accuracy != nil {
			total, seats = total+*seat.Accuracy, seats+1
		}
	}
	f.accuracy, f.seats = append(f.accuracy, total), append(f.seats, seats)
}

// addGraph leaves out the last point, which is the result itself.
func (f *findings) addGraph(reviewed *wire.Review, landlordWon bool) {
	for _, move := range reviewed.Moves[:len(reviewed.Moves)-1] {
		switch {
		case move.Exact:
			f.solver.add(*move.LandlordWin, landlordWon)
		case move.LandlordWin != nil:
			f.judge[min(int(*move.LandlordWin*bins), bins-1)].add(*move.LandlordWin, landlordWon)
		}
	}
}

func (f *findings) addFaults(reviewed *wire.Review, setup engine.Setup, moves []engine.Move) error {
	for seq, move := range reviewed.Moves {
		if move.Loss == nil || move.Grade != wire.Mistake && move.Grade != wire.Blunder {
			continue
		}
		cards, err := setup.Rules.FromPack(engine.Indices(move.Best.Cards...))
		if err != nil {
			return err
		}
		best := engine.Move{Seat: move.Seat, Action: move.Best.Action, Cards: cards}
		for wins, tried := range map[*float64]engine.Move{&f.afterBest: best, &f.afterMade: moves[seq]} {
			game, err := arena.SelfPlay(setup, "strong", append(moves[:seq:seq], tried)...)
			if err != nil {
				return err
			}
			*wins += oneIf(game.Result().Scores[move.Seat] > 0)
		}
		f.faults, f.charged = f.faults+1, f.charged+*move.Loss
	}
	return nil
}
