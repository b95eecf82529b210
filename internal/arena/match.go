// Package arena compares two players on duplicate deals.
//
// In each game one player has a single seat and its rival has the others, and
// the game is then played again with the two swapped. Without bidding the lone
// seat is the landlord's; with bidding every seat takes its turn.
package arena

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/engine"
)

// The limits of a match.
const (
	MinDeals = 2 // an interval needs two
	MaxDeals = 1_000_000
	MaxSeed  = 100 // bytes; the deal's number is added to it
)

// Match is what to play. Its result depends on nothing else.
type Match struct {
	Rules   engine.Rules
	Players [2]Player
	Deals   int
	Seed    string
	Bidding bool
}

// Game is one finished game of a match.
type Game struct {
	Setup engine.Setup
	Game  *engine.Game
	Seats []*Player
}

// Check fails, naming the cause, if the match cannot be run.
func (m *Match) Check() error {
	switch {
	case m.Deals < MinDeals || m.Deals > MaxDeals:
		return fmt.Errorf("deals must be %d to %d, not %d", MinDeals, MaxDeals, m.Deals)
	case m.Seed == "" || len(m.Seed) > MaxSeed:
		return fmt.Errorf("seed must have 1 to %d bytes, this has %d", MaxSeed, len(m.Seed))
	}
	return engine.Setup{Rules: m.Rules, Seed: m.Seed}.Check()
}

// Run plays the match on all cores. It hands each deal's games to played, from
// several goroutines at once, and stops at its first error.
func (m *Match) Run(ctx context.Context, played func([]Game) error) (*Report, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	tallies := make([]tally, m.Deals)
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for deal := 0; deal < m.Deals && running.Err() == nil; deal++ {
		group.Go(func() error {
			games, err := m.playDeal(deal, &tallies[deal])
			if err != nil {
				return err
			}
			return played(games)
		})
	}
	// An interruption comes first, since it causes whatever else then fails.
	if err := group.Wait(); err != nil || ctx.Err() != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return m.report(tallies), nil
}

func (m *Match) playDeal(number int, into *tally) ([]Game, error) {
	seed := m.Seed + "/" + strconv.Itoa(number)
	setup := engine.Setup{Rules: m.Rules, Seed: seed}
	loneSeats := []int{0, 1, 2, 3}[:m.Rules.Seats()]
	if !m.Bidding {
		deal := m.Rules.Shuffle(seed, nil, 0)
		deal.Landlord, deal.Bid, deal.FirstBidder = deal.FirstBidder, 1, 0
		setup, loneSeats = engine.Setup{Rules: m.Rules, Deal: &deal}, []int{deal.Landlord}
	}

	var games []Game
	for _, loneSeat := range loneSeats {
		for lone := range m.Players {
			seats := make([]*Player, m.Rules.Seats())
			for seat := range seats {
				seats[seat] = &m.Players[1-lone]
			}
			seats[loneSeat] = &m.Players[lone]
			game, err := play(setup, seats)
			if err != nil {
				return nil, fmt.Errorf("deal %s: %w", seed, err)
			}
			into.add(lone, game.View(loneSeat))
			games = append(games, Game{setup, game, seats})
		}
	}
	return games, nil
}

func play(setup engine.Setup, seats []*Player) (*engine.Game, error) {
	game, err := engine.NewGame(setup)
	if err != nil {
		return nil, err
	}
	for game.Phase() != engine.PhaseFinished {
		view := game.View(game.Turn())
		player := seats[view.Seat]
		if _, err := game.Apply(player.move(&view)); err != nil {
			return nil, fmt.Errorf("%s made an illegal move: %w", player.Name, err)
		}
	}
	return game, nil
}
