package bot

import (
	"math"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
)

// habits is what the strong bot assumes of one game's other players: the stronger
// a hand, the likelier it is to bid, grab or double.
type habits struct {
	points handPoints
	// The strengths at which half of all players make each move.
	bid                          [engine.MaxBid]float64
	call, grab, double, redouble float64
	// perPass is how far each earlier pass lowers the strength needed to bid.
	perPass float64

	// bombFactor turns the judge's reward for bombs into score.
	bombFactor float64
	// redealCost is the score that the bot would give up to have each of a game's
	// three deals played. By score alone, half of all two-deck games have no landlord.
	redealCost [3]float64
}

// handPoints is a least-squares fit to the logit of the judge's win chance for a
// dealt hand as landlord, scaled to mean 0 and standard deviation 1.
type handPoints struct {
	base                                float64
	fromKing                            [5]float64 // for each K, A, 2 and joker
	rocket, bomb, triple, rankBelowJack float64
}

var habitsByDecks = [...]habits{
	1: {
		points: handPoints{-2.33, [...]float64{0.16, 0.23, 0.54, 0.98, 1.65}, 0.02, 1.05, 0.30, -0.01},
		bid:    [...]float64{0.2, 0.5, 1}, call: 0.55, grab: 1, double: 1.2, redouble: 1.1, perPass: 0.3,
		bombFactor: 2.6,
	},
	2: {
		points: handPoints{1.55, [...]float64{0.03, 0.03, 0.18, 0.01, 1.05}, 0.71, 0.72, 0.25, -0.54},
		bid:    [...]float64{1.5, 2.2, 2.5}, call: 1.5, grab: 2.6, double: -0.5, redouble: 2, perPass: 0.45,
		bombFactor: 2, redealCost: [...]float64{1.1, 1.1, 1.6},
	},
}

func habitsFor(rules engine.Rules) *habits { return &habitsByDecks[rules.Decks()] }

// strength rates a dealt hand without the cost of asking the judge.
func (h *habits) strength(rules engine.Rules, hand engine.Counts) float64 {
	points := &h.points
	total := points.base
	for rank := range engine.Rank(engine.NumRanks) {
		cards := hand.Of(rank)
		total += points.bomb*float64(oneIf(cards >= 4)) + points.triple*float64(oneIf(cards == 3))
		if rank >= engine.King {
			total += points.fromKing[rank-engine.King] * float64(cards)
		} else if rank < engine.Jack {
			total += points.rankBelowJack * float64(oneIf(cards > 0))
		}
	}
	if hand.Of(engine.SmallJoker)+hand.Of(engine.BigJoker) == 2*rules.Decks() {
		total += points.rocket
	}
	return total
}

// payment returns what each farmer is expected to pay for a stake of 1.
func (h *habits) payment(value nn.Value) float64 {
	withoutBombs := 2*value.Win - 1
	return withoutBombs + h.bombFactor*(value.Reward-withoutBombs)
}

// habit is the range of strengths with which players tend to make one move.
type habit struct{ from, to float64 }

// habitFor returns the habit of a legal move at the table.
func habitFor(table *engine.View, move engine.Move) habit {
	h := habitsFor(table.Rules)
	var bars []float64 // of the moves other than a pass, the lowest first
	switch grabs := table.Rules.Options().Bidding == engine.BiddingGrab; {
	case table.Phase == engine.PhaseDoubling && move.Seat == table.Landlord:
		return habitAbove(move, []float64{h.redouble}, 0, 0)
	case table.Phase == engine.PhaseDoubling:
		return habitAbove(move, []float64{h.double}, 0, 0)
	case grabs && table.Bid == 0:
		bars = []float64{h.call}
	case grabs:
		bars = []float64{h.grab}
	default:
		bars = h.bid[table.Bid:]
	}
	passes := 0
	for _, seat := range table.Seats {
		passes += oneIf(seat.Spoke && seat.Bid == 0)
	}
	return habitAbove(move, bars, max(move.Bid-table.Bid-1, 0), h.perPass*float64(passes))
}

// habitAbove returns the range from bar number i to the next, or that below all
// bars for a pass.
func habitAbove(move engine.Move, bars []float64, i int, lowered float64) habit {
	switch {
	case move.Action == engine.ActionPass:
		return habit{math.Inf(-1), bars[0] - lowered}
	case i == len(bars)-1:
		return habit{bars[i] - lowered, math.Inf(1)}
	}
	return habit{bars[i] - lowered, bars[i+1] - lowered}
}

// vagueness is how widely players differ, in strength, on where a range ends.
const vagueness = 0.4

// chance returns how often a player with this strength makes the move. The
// chances of all legal moves add up to 1.
func (h habit) chance(strength float64) float64 {
	reaches := func(bar float64) float64 { return 1 / (1 + math.Exp((bar-strength)/vagueness)) }
	return reaches(h.from) - reaches(h.to)
}
