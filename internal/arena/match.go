// Package arena compares two players on duplicate deals.
//
// In each game one player has a single seat and its rival has the others, and
// the game is then played again with the two swapped. Without bidding the lone
// seat is the landlord's; with bidding every seat takes its turn.
package arena

import (
	"context"
	"fmt"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// Match is what to play. Its result depends on nothing else.
type Match struct {
	Series
	Players [2]Player
}

// Game is one finished game of a match.
type Game struct {
	Setup engine.Setup
	Game  *engine.Game
	Seats []*Player
}

// Run plays the match on all cores. It hands each deal's games to played, from
// several goroutines at once, and stops at its first error.
func (m *Match) Run(ctx context.Context, played func([]Game) error) (*Report, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	tallies := make([]tally, m.Deals)
	err := m.EachDeal(ctx, func(_ context.Context, number int, setup engine.Setup) error {
		games, err := m.playDeal(setup, &tallies[number])
		if err != nil {
			return err
		}
		return played(games)
	})
	if err != nil {
		return nil, err
	}
	return m.report(tallies), nil
}

func (m *Match) playDeal(setup engine.Setup, into *tally) ([]Game, error) {
	loneSeats := []int{0, 1, 2, 3}[:m.Rules.Seats()]
	if !m.Bidding {
		loneSeats = []int{setup.Deal.Landlord}
	}

	var games []Game
	for _, loneSeat := range loneSeats {
		for lone := range m.Players {
			seats := slices.Repeat([]*Player{&m.Players[1-lone]}, m.Rules.Seats())
			seats[loneSeat] = &m.Players[lone]
			game, err := play(setup, seats, nil)
			if err != nil {
				return nil, err
			}
			into.add(lone, game.View(loneSeat))
			games = append(games, Game{setup, game, seats})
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
	return play(setup, slices.Repeat([]*Player{&player}, setup.Rules.Seats()), opening)
}

func play(setup engine.Setup, seats []*Player, opening []engine.Move) (*engine.Game, error) {
	game, err := engine.NewGame(setup)
	for i := 0; i < len(opening) && err == nil; i++ {
		_, err = game.Apply(opening[i])
	}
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
