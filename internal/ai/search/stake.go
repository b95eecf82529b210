package search

import (
	"math"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

// Stake is what one seat stands to win or lose, and how far the ceiling lets that grow.
type Stake struct {
	rules      engine.Rules
	ceiling    engine.Ceiling
	bid        int
	isLandlord bool
	bombFactor float64
	// doublings has the count so far for each payment that the seat makes or takes.
	doublings []int
}

// StakeOf returns a seat's stake at a table that has a landlord.
func StakeOf(table *engine.View, seat int) Stake {
	s := Stake{
		rules: table.Rules, ceiling: table.Rules.Options().MaxDoublings, bid: table.Bid,
		isLandlord: seat == table.Landlord, bombFactor: tuning.For(table.Rules).Habits.BombFactor,
	}
	for farmer := range table.Seats {
		if farmer == table.Landlord || farmer != seat && !s.isLandlord {
			continue
		}
		doublings := table.Doublings
		if table.Seats[farmer].Doubled {
			if doublings++; table.Seats[table.Landlord].Doubled {
				doublings++
			}
		}
		s.doublings = append(s.doublings, doublings)
	}
	return s
}

// Points returns what the seat wins or loses if the game ends after so many more doublings.
func (s Stake) Points(more int) float64 {
	points := 0
	for _, doublings := range s.doublings {
		points += s.rules.Payment(s.bid, doublings+more)
	}
	return float64(points)
}

// Times returns what so many more doublings multiply the stake by.
func (s Stake) Times(more int) float64 { return s.Points(more) / s.Points(0) }

// Grows reports whether so many more doublings raise the stake at all, as none do at the ceiling.
func (s Stake) Grows(more int) bool { return s.Points(more) > s.Points(0) }

// Outcome turns the judge's value of a state into the seat's outcome. On the way there the stake
// was doubled more times, and the winner's reward rose to rewardSoFar. A hard bomb is two of
// those doublings but one step of the reward, so what grades add to the bombs to come is left to the bomb factor.
func (s Stake) Outcome(value nn.Value, rewardSoFar float64, more int) Outcome {
	lead, times := 2*value.Win-1, s.Times(more)
	toCome := value.Reward - lead*rewardSoFar
	score := times * (lead + s.bombFactor*toCome)
	if ceiling, limited := s.ceiling.Doublings(); limited {
		score = times * (lead + s.bombFactor*s.shareBelow(ceiling, more)*toCome)
		// At best every win reaches the ceiling and no loss grows, and at worst the reverse.
		most, loss := s.Times(ceiling), 1-value.Win
		score = max(min(score, value.Win*most-loss*times), value.Win*times-loss*most)
	}
	if s.isLandlord {
		return Outcome{value.Win, score}
	}
	return Outcome{1 - value.Win, -score}
}

// shareBelow returns how much of the worth of the bombs to come is paid. It takes each
// further doubling to add a fixed part of what the last one added. The bomb factor, which
// is 2 if no game has a second one, says how large that part is.
func (s Stake) shareBelow(ceiling, more int) float64 {
	part, paid := max(s.bombFactor-2, 0)/(s.bombFactor-1), 0.0
	for _, doublings := range s.doublings {
		room := max(ceiling-doublings-more, 0)
		paid += float64(s.rules.Payment(s.bid, doublings+more)) * (1 - math.Pow(part, float64(room)))
	}
	return paid / s.Points(more)
}
