// Package arena compares players on duplicate deals.
//
// In each game one player has a single seat and its rival has the others, and
// the game is then played again with the two swapped. Without bidding the lone
// seat is the landlord's; with bidding every seat takes its turn.
package arena

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/outside"
)

// Match is what to play. Among the built-in bots, its result depends on nothing else.
type Match struct {
	Series
	Players [2]Player
	// TimeLimit is a program's for each answer; 0 is the default.
	TimeLimit time.Duration
}

// Game is one finished game of a match.
type Game struct {
	Setup engine.Setup
	Game  *engine.Game
	Seats []*Player
	// Faults are those of its programs, in seat order.
	Faults []*outside.Fault
}

// Run plays the match on all cores. It hands each deal's games to played, from
// several goroutines at once, and stops at its first error.
func (m *Match) Run(ctx context.Context, played func([]Game) error) (*Report, error) {
	if err := cmp.Or(m.Check(), m.Players[0].check(m.Rules), m.Players[1].check(m.Rules)); err != nil {
		return nil, err
	}
	report, _, err := m.run(ctx, played)
	return report, err
}

func (m *Match) run(ctx context.Context, played func([]Game) error) (*Report, []tally, error) {
	tallies := make([]tally, m.Deals)
	var faults [2]faultLog
	err := m.EachDeal(ctx, func(ctx context.Context, number int, setup engine.Setup) error {
		games, err := m.playDeal(ctx, setup, &tallies[number])
		if err != nil {
			return err
		}
		for i := range faults {
			faults[i].add(&m.Players[i], number, games)
		}
		return played(games)
	})
	if err != nil {
		return nil, nil, err
	}
	report := m.report(tallies)
	for i := range faults {
		report.Players[i].Faults = faults[i].Faults
	}
	return report, tallies, nil
}

func (m *Match) playDeal(ctx context.Context, setup engine.Setup, into *tally) ([]Game, error) {
	loneSeats := []int{0, 1, 2, 3}[:m.Rules.Seats()]
	if !m.Bidding {
		loneSeats = []int{setup.Deal.Landlord}
	}

	var games []Game
	for _, loneSeat := range loneSeats {
		for lone := range m.Players {
			seats := slices.Repeat([]*Player{&m.Players[1-lone]}, m.Rules.Seats())
			seats[loneSeat] = &m.Players[lone]
			game, err := play(ctx, setup, seats, cmp.Or(m.TimeLimit, outside.DefaultTimeLimit), nil)
			if err != nil {
				return nil, err
			}
			into.add(lone, game.Game.View(loneSeat))
			games = append(games, game)
		}
	}
	return games, nil
}

// SelfPlay makes the opening moves of a game, and has one bot finish it in every seat.
func SelfPlay(setup engine.Setup, botName string, opening ...engine.Move) (*engine.Game, error) {
	player, err := ParsePlayer(botName)
	if err != nil {
		return nil, err
	}
	game, err := play(context.Background(), setup, slices.Repeat([]*Player{&player}, setup.Rules.Seats()), outside.DefaultTimeLimit, opening)
	return game.Game, err
}

func play(ctx context.Context, setup engine.Setup, seats []*Player, limit time.Duration, opening []engine.Move) (Game, error) {
	game, err := engine.NewGame(setup)
	for i := 0; i < len(opening) && err == nil; i++ {
		_, err = game.Apply(opening[i])
	}
	if err != nil {
		return Game{}, err
	}
	var programs [engine.MaxSeats]*outside.Seat
	for seat, player := range seats {
		if player.Program != nil {
			programs[seat] = player.Program.Sit(limit)
			defer programs[seat].Close()
		}
	}
	for game.Phase() != engine.PhaseFinished {
		view := game.View(game.Turn())
		player := seats[view.Seat]
		var move engine.Move
		if player.Program == nil {
			move = player.move(&view)
		} else if move, err = programs[view.Seat].Move(ctx, &view); err != nil {
			return Game{}, err
		}
		if _, err := game.Apply(move); err != nil {
			return Game{}, fmt.Errorf("%s made an illegal move: %w", player.Name, err)
		}
	}
	finished := Game{Setup: setup, Game: game, Seats: seats}
	for _, program := range programs {
		if program != nil && program.Fault() != nil {
			finished.Faults = append(finished.Faults, program.Fault())
		}
	}
	return finished, nil
}
