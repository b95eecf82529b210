// Package tuning is the one table of what was trained or fitted for each game.
// What follows from a game's rules is asked of [engine.Rules] instead.
package tuning

import "github.com/doudizhu/doudizhu/engine"

// Game is one game's row. It serves under any house rules.
type Game struct {
	// Networks is the file of weights, in package nn.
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

// HandScale is how the easy bot measures a hand before the play, and what strength
// each stake needs. It is fitted to games of easy against itself. A bid of 1 takes
// roughly the best third of hands, so that few games are passed out.
type HandScale struct {
	// Bonuses for what helps more than the hand's burden shows.
	PerCard [engine.NumRanks]int
	PerBomb int

	Bid              [engine.MaxBid]int
	Double, Redouble int
}

// Habits is what the strong bot assumes of the other players: the stronger a hand,
// the likelier it is to bid, grab or double.
type Habits struct {
	Points HandPoints
	// The strengths at which half of all players make each move.
	Bid                          [engine.MaxBid]float64
	Call, Grab, Double, Redouble float64
	// PerPass is how far each earlier pass lowers the strength needed to bid.
	PerPass float64

	// BombFactor turns the judge's reward for bombs into score.
	BombFactor float64
	// RedealCost is the score that the bot would give up to have each of a game's
	// three deals played. By score alone, half of all two-deck games have no landlord.
	RedealCost [3]float64
}

// HandPoints is a least-squares fit to the logit of the judge's win chance for a
// dealt hand as landlord, scaled to mean 0 and standard deviation 1.
type HandPoints struct {
	Base                                float64
	FromKing                            [5]float64 // for each K, A, 2 and joker
	Rocket, Bomb, Triple, RankBelowJack float64
}

// For returns the row of the rules' game, which the caller must not change.
func For(rules engine.Rules) *Game { return byName[rules.Name()] }

var byName = map[string]*Game{
	"one-deck": {
		Networks: "weights/one-deck.safetensors", AverageLandlordWin: 0.37, SearchWork: 6000, SearchHorizon: 8, PriorWeight: 0.004, BombAtCards: 4,
		Scale: HandScale{
			PerCard: [...]int{engine.Ace: 45, engine.Two: 70, engine.SmallJoker: 165, engine.BigJoker: 260},
			PerBomb: 30, Bid: [...]int{140, 260, 400}, Double: 310, Redouble: 600,
		},
		Habits: Habits{
			Points: HandPoints{-2.33, [...]float64{0.16, 0.23, 0.54, 0.98, 1.65}, 0.02, 1.05, 0.30, -0.01},
			Bid:    [...]float64{0.2, 0.5, 1}, Call: 0.55, Grab: 1, Double: 1.2, Redouble: 1.1, PerPass: 0.3,
			BombFactor: 2.6,
		},
		ReviewWork: 1500,
	},
	"two-deck": {
		Networks: "weights/two-deck.safetensors", AverageLandlordWin: 0.28, SearchWork: 12000, SearchHorizon: 10, PriorWeight: 0.0015, BombAtCards: 8,
		Scale: HandScale{PerBomb: 70, Bid: [...]int{110, 240, 400}, Double: 240, Redouble: 770},
		Habits: Habits{
			Points: HandPoints{1.55, [...]float64{0.03, 0.03, 0.18, 0.01, 1.05}, 0.71, 0.72, 0.25, -0.54},
			Bid:    [...]float64{1.5, 2.2, 2.5}, Call: 1.5, Grab: 2.6, Double: -0.5, Redouble: 2, PerPass: 0.45,
			BombFactor: 2, RedealCost: [...]float64{1.1, 1.1, 1.6},
		},
		ReviewWork: 4000,
	},
}
