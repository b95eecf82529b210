package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
)

// A move of probability p multiplies a deal's weight by (p + anyMove) ^ trust. The others need not
// play as the policy does, and the guess that the deals are drawn by has seen those moves too.
const (
	anyMove = 0.02
	trust   = 0.5
)

// deal is one way that the unseen cards may lie.
type deal struct {
	state  nn.State
	weight float64
}

func (d *deal) handOf(seat int) engine.Counts { return d.state.Cards().Hands[seat] }

// likelyDeals draws deals by the player network's guess, and weighs them by how well they explain the
// others' latest moves, as far back as the work allows. It returns at most n, the heaviest first.
func (s *Search) likelyDeals(n, work int) []deal {
	drawn, before := drawsPerDeal*n, s.work
	deals := distinct(s.decision.Deals(s.random(rankingStream), drawn))
	for _, turn := range slices.Backward(nn.PastTurns(s.view)) {
		if s.work-before+len(deals) > work || len(deals) == 1 {
			break
		}
		if turn.Seat != s.view.Seat {
			s.weigh(deals, &turn)
			deals = thin(deals, drawn)
		}
	}
	deals = thin(deals, n)
	slices.SortStableFunc(deals, func(a, b deal) int { return cmp.Compare(b.weight, a.weight) })
	return deals
}

// drawsPerDeal is how many deals are weighed for each that is kept.
const drawsPerDeal = 2

// distinct weighs each deal by how often it was drawn, so that an ending with few deals plays each once.
func distinct(states []nn.State) []deal {
	var deals []deal
	places := map[[engine.MaxSeats]engine.Counts]int{}
	for _, state := range states {
		place, known := places[state.Cards().Hands]
		if !known {
			place, deals = len(deals), append(deals, deal{state: state})
			places[state.Cards().Hands] = place
		}
		deals[place].weight++
	}
	return deals
}

func (s *Search) weigh(deals []deal, turn *nn.PastTurn) {
	hands := make([]engine.Counts, len(deals))
	for i := range deals {
		hands[i] = deals[i].handOf(turn.Seat)
	}
	slices.Sort(hands)
	hands = slices.Compact(hands)
	probabilities, runs := turn.Probabilities(hands)
	s.work += runs
	for i := range deals {
		hand, _ := slices.BinarySearch(hands, deals[i].handOf(turn.Seat))
		deals[i].weight *= math.Pow(probabilities[hand]+anyMove, trust)
	}
}

// thin keeps the deals that weigh an nth of the whole, and lets some of the lighter ones stand for
// the rest. At most n remain. The deals are in random order, so even steps pick fairly.
func thin(deals []deal, n int) []deal {
	var least float64
	for i := range deals {
		least += deals[i].weight / float64(n)
	}
	kept, gathered := deals[:0], least/2
	for _, d := range deals {
		if d.weight < least {
			if gathered += d.weight; gathered < least {
				continue
			}
			gathered, d.weight = gathered-least, least
		}
		kept = append(kept, d)
	}
	return kept
}
