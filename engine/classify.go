package engine

// Classify reads cards as a play. It fails with [ErrBadCards] if the pack does
// not have them, with [ErrNotAPlay], saying why, if they are no play, and with
// [ErrAmbiguousPlay] if wild cards give them several readings.
func (r Rules) Classify(cards Counts) (Play, error) { return r.Read(cards, 0, Play{}) }

// read takes every card at its own rank, and returns the zero Play for cards that are no play.
func (r *Rules) read(cards Counts) Play {
	size := cards.Len()
	if size == 0 || size > r.MaxHandSize() {
		return Play{}
	}
	reading := func(kind Type, body rankSet) Play {
		return Play{Counts: cards, Type: kind, Rank: body.lowest(), Chain: uint8(body.len()), Size: uint8(size)}
	}
	if rocket := r.Rocket(); cards == rocket.Counts {
		return rocket
	}

	ranks := cards.atLeast(1)
	width := cards.Of(ranks.lowest())
	switch {
	case cards != ranks.times(width):
	case width >= 4 && ranks.len() == 1:
		return reading(Bomb, ranks)
	case width < 4 && (ranks.len() == 1 || ranks.isChain() && ranks.len() >= shortestChain[width]):
		return reading(Type(width), ranks)
	}

	triples, pairs := cards.exactly(3), cards.exactly(2)
	if triples|pairs == ranks && triples.len() == pairs.len() {
		if triples.len() == 1 || triples.isChain() && (!r.consecutiveKickers || pairs.isChain()) {
			return reading(TriplePairs, triples)
		}
	}
	if !r.singleKickers {
		return Play{}
	}

	if size%4 == 0 {
		for starts := triples.chainStarts(size / 4); starts != 0; starts = starts.dropLowest() {
			if body := run(starts.lowest(), size/4); r.allowsSingles(cards-body.times(3), body) {
				return reading(TripleSingle, body)
			}
		}
	}
	if four := cards.exactly(4); four.len() == 1 {
		if size == 6 && r.allowsSingles(cards-four.times(4), four) || size == 8 && pairs.len() == 2 {
			return reading(FourKickers, four)
		}
	} else if r.isShuttle(cards, four) {
		return reading(Shuttle, four)
	}
	return Play{}
}

// allowsSingles reports whether kickers, none of the body's ranks, may be
// attached to it as single cards.
func (r *Rules) allowsSingles(kickers Counts, body rankSet) bool {
	if r.distinctKickers && kickers.atLeast(2) != 0 {
		return false
	}
	return (r.jokerKickers || kickers.atLeast(1)&jokerRanks != jokerRanks) &&
		kickers.atLeast(4) == 0 &&
		kickers.atLeast(3)&body.neighbours() == 0
}
