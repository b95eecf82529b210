// Package audit measures whether reviews are right, on games among bots.
package audit

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/study/review"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// Audit is what to play. Its result depends on nothing else.
type Audit struct {
	Rules engine.Rules
	// Bots each play every deal, with all seats to themselves. The win graph is
	// checked on the games of strong, and the faults on those of easy.
	Bots    []string
	Deals   int
	Seed    string
	Bidding bool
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
	sameLimits := arena.Match{Rules: a.Rules, Deals: a.Deals, Seed: a.Seed}
	return sameLimits.Check()
}

// Run plays a checked audit on all cores, and calls played after each deal, from
// several goroutines at once.
func (a *Audit) Run(ctx context.Context, played func() error) (*Report, error) {
	deals := make([]findings, a.Deals)
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for deal := 0; deal < a.Deals && running.Err() == nil; deal++ {
		group.Go(func() error {
			if err := deals[deal].examine(running, a.setup(deal), a.Bots); err != nil {
				return fmt.Errorf("deal %d: %w", deal, err)
			}
			return played()
		})
	}
	err := group.Wait()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, err
	}
	return a.report(deals), nil
}

func (a *Audit) setup(number int) engine.Setup {
	seed := fmt.Sprintf("%s/%d", a.Seed, number)
	if a.Bidding {
		return engine.Setup{Rules: a.Rules, Seed: seed}
	}
	deal := a.Rules.Shuffle(seed, nil, 0)
	deal.Landlord, deal.Bid = deal.FirstBidder, 1
	return engine.Setup{Rules: a.Rules, Deal: &deal}
}

func (f *findings) examine(ctx context.Context, setup engine.Setup, bots []string) error {
	start, err := engine.NewGame(setup)
	if err != nil {
		return err
	}
	for _, name := range bots {
		game, err := playOn(start, name)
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
			if err := f.addFaults(reviewed, start, game.Moves()); err != nil {
				return err
			}
		}
	}
	return nil
}

// playOn returns a copy of game in which moves are made, and one bot then plays
// every seat to the end.
func playOn(game *engine.Game, name string, moves ...engine.Move) (*engine.Game, error) {
	player, err := bot.New(name)
	game = game.Clone()
	for i := 0; err == nil && game.Phase() != engine.PhaseFinished; i++ {
		if i < len(moves) {
			_, err = game.Apply(moves[i])
		} else {
			_, err = game.Apply(player.Move(new(game.View(game.Turn()))))
		}
	}
	return game, err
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

func (f *findings) addFaults(reviewed *wire.Review, start *engine.Game, moves []engine.Move) error {
	for seq, move := range reviewed.Moves {
		if move.Loss == nil || move.Grade != wire.Mistake && move.Grade != wire.Blunder {
			continue
		}
		cards, err := start.Rules().FromPack(engine.Indices(move.Best.Cards...))
		if err != nil {
			return err
		}
		best := engine.Move{Seat: move.Seat, Action: move.Best.Action, Cards: cards}
		for wins, tried := range map[*float64]engine.Move{&f.afterBest: best, &f.afterMade: moves[seq]} {
			game, err := playOn(start, "strong", append(moves[:seq:seq], tried)...)
			if err != nil {
				return err
			}
			*wins += oneIf(game.Result().Scores[move.Seat] > 0)
		}
		f.faults, f.charged = f.faults+1, f.charged+*move.Loss
	}
	return nil
}
