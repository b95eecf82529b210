package solver

import "github.com/doudizhu/doudizhu/engine"

// plan is a short way to play out a hand: some chains, then the rest by rank.
type plan struct {
	hand   engine.Counts
	rest   engine.Counts
	chains int8
	plays  int8 // chains included
	// singleKickers is the one rule that a plan depends on.
	singleKickers bool
}

const planBits = 13

// planOf returns a plan that is good until the next call. It depends on nothing
// but the hand and the game, so the plans of earlier searches can stay.
func (s *search) planOf(hand engine.Counts) *plan {
	slot := &s.plans[hand*0x9e3779b97f4a7c15>>(64-planBits)]
	if slot.hand != hand || slot.singleKickers != s.singleKickers {
		*slot = s.makePlan(hand)
	}
	return slot
}

func (s *search) makePlan(hand engine.Counts) plan {
	unchained := s.playsByRank(hand, everyRank, everyRank, everyRank)
	best := plan{hand: hand, rest: hand, plays: int8(unchained), singleKickers: s.singleKickers}
	for width := 1; width < len(shortestChain); width++ {
		own := held(hand, width) & threeToAce
		for starts := own.runs(shortestChain[width]); starts != 0; starts &= starts - 1 {
			var chain ranks
			for rank, length := starts&-starts, 1; own&rank != 0; rank, length = rank<<4, length+1 {
				chain |= rank
				left := hand - engine.Counts(chain)*engine.Counts(width)
				if length < shortestChain[width] || 1+s.playsByRank(left, everyRank, everyRank, everyRank) >= unchained {
					continue
				}
				if next := s.planOf(left); next.plays+1 < best.plays {
					best.rest, best.chains, best.plays = next.rest, next.chains+1, next.plays+1
				}
			}
		}
	}
	return best
}

// playsByRank plays out a hand rank by rank, and counts the singles, pairs and
// triples that are of the given ranks and cannot be attached to a triple.
func (s *search) playsByRank(hand engine.Counts, singles, pairs, triples ranks) int {
	one, two, three, four := held(hand, 1), held(hand, 2), held(hand, 3), held(hand, 4)
	alone, attachable := (one &^ two & singles).count(), (two &^ three & pairs).count()
	if s.singleKickers {
		alone, attachable = 0, attachable+alone
	}
	three &^= four
	return alone + max(0, attachable-three.count()) + (three & triples).count()
}
