package solver

import "github.com/doudizhu/doudizhu/engine"

// plan is a short way to play out a hand: some chains, then the rest by rank. Wild
// cards keep their own rank in it.
type plan struct {
	hand engine.Counts
	rest engine.Counts
	// chainTops is the highest rank of each chain, as chainTops packs them.
	chainTops uint64
	chains    int8
	plays     int8 // chains included
	// kickers is the one rule that a plan depends on.
	kickers kickers
}

// kickers is what a triple may take along.
type kickers uint8

const (
	singleKickers kickers = 1 << iota
	pairKickers
)

func kickersOf(rules engine.Rules) (allowed kickers) {
	if rules.AttachesSingles() && !rules.Bans(engine.KindTripleSingle) {
		allowed |= singleKickers
	}
	if !rules.Bans(engine.KindTriplePair) {
		allowed |= pairKickers
	}
	return allowed
}

const planBits = 13

// planOf returns a plan that is good until the next call. It depends on nothing
// but the hand and the game, so the plans of earlier searches can stay.
func (s *search) planOf(hand engine.Counts) *plan {
	slot := &s.plans[hand*0x9e3779b97f4a7c15>>(64-planBits)]
	if slot.hand != hand || slot.kickers != s.kickers {
		*slot = s.makePlan(hand)
	}
	return slot
}

func (s *search) makePlan(hand engine.Counts) plan {
	unchained := s.playsByRank(hand)
	best := plan{hand: hand, rest: hand, plays: int8(unchained), kickers: s.kickers}
	for width := 1; width < len(shortestChain); width++ {
		own := held(hand, width) & threeToAce
		for starts := own.runs(shortestChain[width]); starts != 0; starts &= starts - 1 {
			var chain ranks
			for rank, length := starts&-starts, 1; own&rank != 0; rank, length = rank<<4, length+1 {
				chain |= rank
				left := hand - engine.Counts(chain)*engine.Counts(width)
				if length < shortestChain[width] || 1+s.playsByRank(left) >= unchained {
					continue
				}
				if next := s.planOf(left); next.plays+1 < best.plays {
					best.rest, best.chains, best.plays = next.rest, next.chains+1, next.plays+1
					best.chainTops = next.chainTops | chainTops(rank, width)
				}
			}
		}
	}
	return best
}

// chainTops packs the ranks at which chains of one width end, so that those of
// all three widths share a word.
func chainTops(tops ranks, width int) uint64 { return uint64(tops) << (width - 1) }

// playsByRank counts the plays of a hand that makes no chains, bombs aside.
func (s *search) playsByRank(hand engine.Counts) int {
	singles, pairs, triples, _ := byCount(hand)
	return triples.count() + s.unattached(singles.count(), pairs.count(), triples.count())
}

// unattached is how many singles and pairs are left when each triple takes one.
func (s *search) unattached(singles, pairs, triples int) int {
	switch s.kickers {
	case singleKickers | pairKickers:
		return max(0, singles+pairs-triples)
	case pairKickers:
		return singles + max(0, pairs-triples)
	case singleKickers:
		return pairs + max(0, singles-triples)
	}
	return singles + pairs
}
