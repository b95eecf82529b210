package tuning

import "github.com/doudizhu/doudizhu/engine"

// HandScale is how the easy bot measures a hand before the play, and what strength
// each stake needs. It is fitted to games of easy against itself. A bid of 1 takes
// roughly the best third of hands, so that few games are passed out.
type HandScale struct {
	Dealt Bonuses
	// TurnedUp takes the place of Dealt once a wild rank is known.
	TurnedUp Bonuses

	Bid              [engine.MaxBid]int
	Double, Redouble int
}

// Bonuses are for what helps more, or less, than a hand's burden shows.
type Bonuses struct {
	PerCard                     [engine.NumRanks]int
	PerBomb, PerTriple, PerWild int
}

var (
	oneDeckScale = HandScale{
		Dealt: Bonuses{PerCard: [...]int{engine.Ace: 45, engine.Two: 70, engine.SmallJoker: 165, engine.BigJoker: 260}, PerBomb: 30},
		Bid:   [...]int{140, 260, 400}, Double: 310, Redouble: 600,
	}
	twoDeckScale = HandScale{Dealt: Bonuses{PerBomb: 70}, Bid: [...]int{110, 240, 400}, Double: 240, Redouble: 770}

	// The bonuses below come from a regression on easy's own games. TestFitBonuses in package bot makes
	// such a fit for Dealt, with numbers of the same size; it did not make these.
	//
	// Triples count where one more card, wild or from the kitty, is likely to make them bombs.
	wildScale = HandScale{
		Dealt: Bonuses{
			PerCard: [...]int{engine.Ace: 45, engine.Two: 75, engine.SmallJoker: 160, engine.BigJoker: 460}, PerBomb: 345, PerTriple: 105,
		},
		TurnedUp: Bonuses{PerCard: [...]int{engine.SmallJoker: 45, engine.BigJoker: 80}, PerWild: 95},
		Bid:      [...]int{480, 700, 950}, Double: 210, Redouble: 400,
	}
	clumpedWildScale = HandScale{
		Dealt:    Bonuses{PerCard: [...]int{engine.BigJoker: 50}, PerBomb: 225, PerTriple: 80},
		TurnedUp: Bonuses{PerBomb: 15, PerTriple: 15, PerWild: 75},
		Bid:      [...]int{370, 650, 800}, Double: 520, Redouble: 580,
	}
	clumpedOneDeckScale = HandScale{
		Dealt: Bonuses{
			PerCard: [...]int{engine.Ace: 15, engine.Two: 35, engine.SmallJoker: 50, engine.BigJoker: 175}, PerBomb: 35, PerTriple: 20,
		},
		Bid: [...]int{270, 450, 550}, Double: 240, Redouble: 700,
	}
	// Among so many bombs, top cards win the lead less often than their burden assumes.
	clumpedTwoDeckScale = HandScale{
		Dealt: Bonuses{PerCard: [...]int{engine.Two: -50, engine.SmallJoker: -200, engine.BigJoker: -60}, PerBomb: 280, PerTriple: 170},
		Bid:   [...]int{830, 1100, 1300}, Double: 400, Redouble: 1850,
	}
)
