package tuning

import "github.com/doudizhu/doudizhu/engine"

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

// HandPoints is a least-squares fit to the judge's win chance, or its logit, for a
// dealt hand as landlord, scaled to mean 0 and standard deviation 1.
type HandPoints struct {
	Base                                float64
	FromKing                            [5]float64 // for each K, A, 2 and joker
	Rocket, Bomb, Triple, RankBelowJack float64
	LongBombCard                        float64 // for each card of a rank beyond four
}

var (
	oneDeckHabits = Habits{
		Points: HandPoints{-2.33, [...]float64{0.16, 0.23, 0.54, 0.98, 1.65}, 0.02, 1.05, 0.30, -0.01, 0},
		Bid:    [...]float64{0.2, 0.5, 1}, Call: 0.55, Grab: 1, Double: 1.2, Redouble: 1.1, PerPass: 0.3,
		BombFactor: 2.6,
	}
	twoDeckHabits = Habits{
		Points: HandPoints{1.55, [...]float64{0.03, 0.03, 0.18, 0.01, 1.05}, 0.71, 0.72, 0.25, -0.54, 0},
		Bid:    [...]float64{1.5, 2.2, 2.5}, Call: 1.5, Grab: 2.6, Double: -0.5, Redouble: 2, PerPass: 0.45,
		BombFactor: 2, RedealCost: [...]float64{1.1, 1.1, 1.6},
	}

	// TestFitHabits in package bot fitted these, but for RedealCost and a two-deck grab, which it never saw.
	clumpedOneDeckHabits = Habits{
		Points: HandPoints{-1.92, [...]float64{0.11, 0.18, 0.32, 0.54, 1.10}, 0.55, 0.92, 0.38, -0.15, 0},
		Bid:    [...]float64{0.2, 0.55, 0.95}, Call: 0.7, Grab: 1.5, Double: 0.6, Redouble: 1, PerPass: 0.15,
		BombFactor: 4.8,
	}
	clumpedTwoDeckHabits = Habits{
		Points: HandPoints{-0.02, [...]float64{-0.01, 0.03, 0.05, 0.08, 0.70}, 1.75, 0.94, 0.33, -0.45, 0.18},
		Bid:    [...]float64{1.95, 3.45, 3.5}, Call: 1.95, Grab: 4, Double: -1.3, Redouble: 1.85, PerPass: 0.4,
		BombFactor: 3.3, RedealCost: [...]float64{2.3, 2.3, 3.7},
	}
)
