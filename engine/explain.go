package engine

import "github.com/doudizhu/doudizhu/internal/phrase"

// CheckBeats returns nil if p beats other, and otherwise [ErrDoesNotBeat] with
// the reason.
func (p Play) CheckBeats(other Play) error {
	switch {
	case p.Beats(other):
		return nil
	case other.IsRocket():
		return refuse(ErrDoesNotBeat, "nothing_beats_rocket", "cards", p, "against", other)
	case p.Type == Bomb && p.wild.grade < other.wild.grade:
		return refuse(ErrDoesNotBeat, "grade_too_low", "cards", p, "against", other, "grade", p.Grade(), "against_grade", other.Grade())
	case p.hasShapeOf(other):
		return refuse(ErrDoesNotBeat, "rank_too_low", "cards", p, "against", other)
	case other.Grade() == GradePure:
		return refuse(ErrDoesNotBeat, "needs_rocket", "cards", p, "against", other)
	case other.Grade() != "":
		return refuse(ErrDoesNotBeat, "needs_better_bomb", "cards", p, "against", other)
	case other.Type == Bomb:
		return refuse(ErrDoesNotBeat, "needs_stronger_bomb", "cards", p, "against", other)
	}
	return refuse(ErrDoesNotBeat, "wrong_shape", "cards", p, "against", other, "kind", other.Kind(), "chain", other.Chain, "size", other.Size)
}

func noPlay(reason phrase.Reason, params ...any) error { return refuse(ErrNotAPlay, reason, params...) }

// whyNoPlay guesses which play the cards were meant to be, and says what is
// wrong with them as that play.
func (r *Rules) whyNoPlay(cards Counts) error {
	ranks := cards.atLeast(1)
	switch size := cards.Len(); {
	case size == 0:
		return noPlay("no_cards")
	case size > r.MaxHandSize():
		return noPlay("play_too_long", "most", r.MaxHandSize(), "has", size)
	case ranks == jokerRanks:
		return noPlay("rocket_incomplete")
	case size == 2:
		return noPlay("not_a_pair", "low", ranks.lowest(), "high", ranks.dropLowest().lowest())
	}
	if width := cards.Of(ranks.lowest()); width < 4 && cards == ranks.times(width) {
		return whyNoChain(ranks, Type(width))
	}
	switch fours := cards.atLeast(4); {
	case cards.exactly(3).len() > fours.len():
		return r.whyNoAirplane(cards)
	case fours.len() > 1 && r.shuttleWings > 0:
		return r.whyNoShuttle(cards, fours)
	case fours != 0:
		return r.whyNoFour(cards)
	}
	return noPlay("singles_with_pairs")
}

func whyNoChain(ranks rankSet, links Type) error {
	kind, missing := Play{Type: links, Chain: 2}.Kind(), run(ranks.lowest(), ranks.len())&^ranks
	switch {
	case ranks&run(Two, 1) != 0:
		return noPlay("two_in_chain", "kind", kind)
	case ranks&jokerRanks != 0:
		return noPlay("joker_in_chain", "kind", kind)
	case missing != 0:
		return noPlay("chain_has_gap", "kind", kind, "missing", missing.lowest())
	}
	return noPlay("chain_too_short", "kind", kind, "needs", shortestChain[links], "has", ranks.len())
}

func (r *Rules) whyNoAirplane(cards Counts) error {
	body := cards.exactly(3)
	// Outside the longest chain, a triple can only be three single kickers.
	if longest := body.longestChain(); r.singleKickers && longest.len() > 2 {
		body = longest
	}
	if body.len() > 1 && !body.isChain() {
		return whyNoChain(body, Triples)
	}
	switch kickers, count := cards-body.times(3), body.len(); {
	case r.singleKickers && kickers.Len() == count:
		return r.whyNoSingles(kickers)
	case kickers.Len() == 2*count && kickers.atLeast(1) == kickers.exactly(2):
		return noPlay("pairs_not_consecutive")
	case kickers.Len() == 2*count && kickers == kickers.atLeast(2).times(2)+kickers.atLeast(4).times(2):
		return noPlay("pairs_not_distinct")
	case count > 1:
		return noPlay("airplane_kickers", "triples", count, "singles", r.singleKickers, "cards", kickers)
	default:
		return noPlay("triple_kickers", "singles", r.singleKickers, "cards", kickers)
	}
}

func (r *Rules) whyNoFour(cards Counts) error {
	kickers := cards - cards.atLeast(4).onlyLowest().times(4)
	switch {
	case !r.singleKickers:
		return noPlay("bomb_with_kickers")
	case kickers.Len() == 2:
		return r.whyNoSingles(kickers)
	case kickers.Len() == 4 && kickers.atLeast(4) != 0:
		return noPlay("two_bombs")
	}
	return noPlay("four_kickers", "cards", kickers)
}

func (r *Rules) whyNoSingles(kickers Counts) error {
	switch {
	case kickers.atLeast(1)&jokerRanks == jokerRanks && !r.jokerKickers:
		return noPlay("jokers_attached")
	case r.distinctKickers:
		return noPlay("kickers_not_distinct")
	}
	return noPlay("four_alike_attached")
}

func (s rankSet) longestChain() rankSet {
	for length := s.len(); length > 0; length-- {
		if starts := s.chainStarts(length); starts != 0 {
			return run(starts.lowest(), length)
		}
	}
	return 0
}
