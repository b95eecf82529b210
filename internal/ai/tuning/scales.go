package tuning

import "github.com/doudizhu/doudizhu/engine"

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

var (
	oneDeckScale = HandScale{
		PerCard: [...]int{engine.Ace: 45, engine.Two: 70, engine.SmallJoker: 165, engine.BigJoker: 260},
		PerBomb: 30, Bid: [...]int{140, 260, 400}, Double: 310, Redouble: 600,
	}
	twoDeckScale = HandScale{PerBomb: 70, Bid: [...]int{110, 240, 400}, Double: 240, Redouble: 770}

	wildScale, clumpedWildScale = oneDeckScale, oneDeckScale
	clumpedOneDeckScale         = oneDeckScale
	clumpedTwoDeckScale         = twoDeckScale
)
