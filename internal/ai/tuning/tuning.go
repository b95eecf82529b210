// Package tuning is the one table of what was trained or fitted for each game.
// What follows from a game's rules is asked of [engine.Rules] instead.
package tuning

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// Game is one game's row. It serves under any house rules but wild and shuffle.
type Game struct {
	// Networks is the file of weights, in package nn; "" if none are trained.
	Networks string
	// AverageLandlordWin is the judge's mean chance for a landlord chosen at random.
	AverageLandlordWin float64
	// SearchWork is the most runs of a network that the expert bot spends on a move.
	SearchWork int
	// SearchHorizon is how many choices a search plays out before the judge rates the rest.
	SearchHorizon int
	// PriorWeight is what the logarithm of a play's probability adds to its worth in a search.
	// The noisier a game's play-outs are, the more it needs.
	PriorWeight float64
	// The easy bot bombs an opponent who has BombAtCards cards or fewer.
	BombAtCards int
	Scale       HandScale
	Habits      Habits
	// ReviewWork is SearchWork for a review, which has a whole game to get through.
	ReviewWork int
}

// For returns the row of the rules' game, which the caller must not change.
func For(rules engine.Rules) *Game { return table[key{rules.Name(), rules.Wild(), rules.Clumped()}] }

// CheckNetworks refuses a feature, such as "review", in a game for which no networks are trained.
func CheckNetworks(rules engine.Rules, feature string) error {
	if For(rules).Networks == "" {
		return problem.New(problem.NoNetwork, "needs_network", "feature", feature)
	}
	return nil
}

type key struct {
	name          string
	wild, clumped bool
}

var (
	oneDeck = Game{
		Networks: "weights/one-deck.safetensors", AverageLandlordWin: 0.37,
		SearchWork: 6000, SearchHorizon: 8, PriorWeight: 0.004, ReviewWork: 1500, BombAtCards: 4,
	}
	twoDeck = Game{
		Networks: "weights/two-deck.safetensors", AverageLandlordWin: 0.28,
		SearchWork: 12000, SearchHorizon: 10, PriorWeight: 0.0015, ReviewWork: 4000, BombAtCards: 8,
	}
	clumpedOneDeck = oneDeck.withAverageWin(0.35)
	clumpedTwoDeck = twoDeck.withAverageWin(0.15)
	wild           = oneDeck.withNetworks("")
)

// The shuffle changes what a hand is worth, but not how it is played.
var table = map[key]*Game{
	{name: "one-deck"}:                            oneDeck.bidding(oneDeckScale, oneDeckHabits),
	{name: "one-deck", clumped: true}:             clumpedOneDeck.bidding(clumpedOneDeckScale, clumpedOneDeckHabits),
	{name: "one-deck", wild: true}:                wild.bidding(wildScale, oneDeckHabits),
	{name: "one-deck", wild: true, clumped: true}: wild.bidding(clumpedWildScale, clumpedOneDeckHabits),
	{name: "two-deck"}:                            twoDeck.bidding(twoDeckScale, twoDeckHabits),
	{name: "two-deck", clumped: true}:             clumpedTwoDeck.bidding(clumpedTwoDeckScale, clumpedTwoDeckHabits),
}

func (g Game) withNetworks(file string) Game {
	g.Networks = file
	return g
}

func (g Game) withAverageWin(chance float64) Game {
	g.AverageLandlordWin = chance
	return g
}

func (g Game) bidding(scale HandScale, habits Habits) *Game {
	g.Scale, g.Habits = scale, habits
	return &g
}
