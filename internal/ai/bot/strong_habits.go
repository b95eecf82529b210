package bot

import (
	"math"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

// dealtStrength rates a dealt hand without the cost of asking the judge.
func dealtStrength(rules engine.Rules, points *tuning.HandPoints, hand engine.Counts) float64 {
	total := points.Base
	for rank := range engine.Rank(engine.NumRanks) {
		cards := hand.Of(rank)
		total += points.Bomb*float64(oneIf(cards >= 4)) + points.Triple*float64(oneIf(cards == 3))
		total += points.LongBombCard * float64(max(cards-4, 0))
		if rank >= engine.King {
			total += points.FromKing[rank-engine.King] * float64(cards)
		} else if rank < engine.Jack {
			total += points.RankBelowJack * float64(oneIf(cards > 0))
		}
	}
	if hand.Contains(rules.Rocket().Counts) {
		total += points.Rocket
	}
	return total
}

// habit is the range of strengths with which players tend to make one move.
type habit struct{ from, to float64 }

// habitFor returns the habit of a legal move at the table.
func habitFor(table *engine.View, move engine.Move) habit {
	h := &tuning.For(table.Rules).Habits
	var bars []float64 // of the moves other than a pass, the lowest first
	switch grabs := table.Rules.Options().Bidding == engine.BiddingGrab; {
	case table.Phase == engine.PhaseDoubling && move.Seat == table.Landlord:
		return habitAbove(move, []float64{h.Redouble}, 0, 0)
	case table.Phase == engine.PhaseDoubling:
		return habitAbove(move, []float64{h.Double}, 0, 0)
	case grabs && table.Bid == 0:
		bars = []float64{h.Call}
	case grabs:
		bars = []float64{h.Grab}
	default:
		bars = h.Bid[table.Bid:]
	}
	passes := 0
	for _, seat := range table.Seats {
		passes += oneIf(seat.Spoke && seat.Bid == 0)
	}
	return habitAbove(move, bars, max(move.Bid-table.Bid-1, 0), h.PerPass*float64(passes))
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
