package nn

import "github.com/doudizhu/doudizhu/engine"

// wildSlot is where the networks count wild cards, in the four bits that [engine.Counts] has to spare.
const wildSlot = engine.Rank(engine.NumRanks)

// slots is how the networks count cards: by rank, but wild cards apart, whose own rank stays empty.
type slots struct {
	wild     bool
	wildRank engine.Rank
}

func slotsOf(rules engine.Rules) slots {
	rank, known := rules.WildRank()
	if known != rules.Wild() {
		panic("nn: the rules of a wild game lack its wild rank")
	}
	return slots{known, rank}
}

func (s slots) count() int {
	if s.wild {
		return engine.NumRanks + 1
	}
	return engine.NumRanks
}

func (s slots) of(rank engine.Rank) engine.Rank {
	if s.wild && rank == s.wildRank {
		return wildSlot
	}
	return rank
}

// sorted returns the cards by slot.
func (s slots) sorted(cards engine.Counts) engine.Counts {
	if !s.wild {
		return cards
	}
	wilds := cards.Of(s.wildRank)
	return cards - engine.CountsOf(s.wildRank, wilds) + engine.CountsOf(wildSlot, wilds)
}

// spent returns the cards of a hand that make a reading: each rank's own first, and wild ones for what is missing.
func (s slots) spent(hand, reading engine.Counts) engine.Counts {
	if !s.wild {
		return reading
	}
	var own engine.Counts
	for rank := range engine.Rank(engine.NumRanks) {
		own += engine.CountsOf(rank, min(hand.Of(rank), reading.Of(rank)))
	}
	return own + engine.CountsOf(s.wildRank, reading.Len()-own.Len())
}
