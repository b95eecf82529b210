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
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/study/review"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// Audit is what to play. Its result depends on nothing else.
type Audit struct {
	arena.Series
	// Bots each play every deal, with all seats to themselves. The win graph is
	// checked on the games of strong.
	Bots []string
	// OnlyBids stops each review at the first card, which makes it far cheaper.
	OnlyBids bool
}

// findings is what the games of one deal showed.
type findings struct {
	judge  [bins]bin // of the strong bot's game
	solver bin
	// serious is the easy bot's plays that were mistakes or blunders.
	serious advice
	bots    []botFindings
}

type botFindings struct {
	// accuracy sums that of the seats that had one.
	accuracy, seats float64
	plays, bids     advice
}

// Check tidies the bots' names, and fails, naming the cause, if the audit cannot be run.
func (a *Audit) Check() error {
	if len(a.Bots) == 0 {
		return errors.New("name at least one bot")
	}
	if err := tuning.CheckNetworks(a.Rules, "review"); err != nil {
		return err
	}
	a.Bidding = a.Bidding || a.OnlyBids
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
		if err := deals[number].examine(ctx, setup, a); err != nil {
			return err
		}
		return played()
	})
	if err != nil {
		return nil, err
	}
	return a.report(deals), nil
}

func (f *findings) examine(ctx context.Context, setup engine.Setup, audit *Audit) error {
	f.bots = make([]botFindings, len(audit.Bots))
	for i, name := range audit.Bots {
		game, err := arena.SelfPlay(setup, name)
		if err != nil {
			return err
		}
		moves := game.Moves()
		if firstPlay := slices.IndexFunc(moves, isPlay); audit.OnlyBids && firstPlay >= 0 {
			moves = moves[:firstPlay]
		}
		reviewed, err := review.Of(ctx, setup, moves)
		if err != nil {
			return err
		}
		f.bots[i].addAccuracy(reviewed)
		if name == "strong" && !audit.OnlyBids {
			f.addGraph(reviewed, game.Result().Winner == engine.Landlord)
		}
		for _, move := range reviewed.Moves {
			if !move.Grade.IsFault() {
				continue
			}
			tested, err := follow(&move, setup, moves)
			if err != nil {
				return err
			}
			if move.Loss == nil {
				f.bots[i].bids.merge(tested)
				continue
			}
			if f.bots[i].plays.merge(tested); name == "easy" && move.Grade != wire.Inaccuracy {
				f.serious.merge(tested)
			}
		}
	}
	return nil
}

func isPlay(move engine.Move) bool { return move.Action == engine.ActionPlay }

func (f *botFindings) addAccuracy(reviewed *wire.Review) {
	for _, seat := range reviewed.Seats {
		if seat.Accuracy != nil {
			f.accuracy, f.seats = f.accuracy+*seat.Accuracy, f.seats+1
		}
	}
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
