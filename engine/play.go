package engine

// Type is the family of a play. Only plays of one type compare, bombs aside.
type Type uint8

// The play types. The first three have as many cards of each rank as their
// number. The last three exist with one deck only.
const (
	Singles      Type = 1 // a single or a straight
	Pairs        Type = 2 // a pair or a pair chain
	Triples      Type = 3 // a triple or a triple chain
	TriplePairs  Type = 4 // triples, each with a pair
	Bomb         Type = 5 // a bomb or the rocket
	TripleSingle Type = 6 // triples, each with a single card
	FourKickers  Type = 7 // four of a kind with two singles or two pairs
	Shuttle      Type = 8 // fours in a row, where a house rule allows them
)

// Kind is the name by which players know a play.
type Kind string

// The kinds of play.
const (
	KindSingle          Kind = "single"
	KindStraight        Kind = "straight"
	KindPair            Kind = "pair"
	KindPairChain       Kind = "pair_chain"
	KindTriple          Kind = "triple"
	KindTripleChain     Kind = "triple_chain"
	KindTriplePair      Kind = "triple_pair"
	KindAirplanePairs   Kind = "airplane_pairs"
	KindBomb            Kind = "bomb"
	KindRocket          Kind = "rocket"
	KindTripleSingle    Kind = "triple_single"
	KindAirplaneSingles Kind = "airplane_singles"
	KindFourSingles     Kind = "four_singles"
	KindFourPairs       Kind = "four_pairs"
	KindShuttle         Kind = "shuttle"
	KindShuttleSingles  Kind = "shuttle_singles"
	KindShuttlePairs    Kind = "shuttle_pairs"
)

// shortestChain is the fewest ranks in a chain of each type that has chains.
var shortestChain = [...]int{Singles: 5, Pairs: 3, Triples: 2, TriplePairs: 2, TripleSingle: 2, Shuttle: 2}

// Play is some cards and one reading of them, which only wild cards can set apart.
// The zero Play is a pass or, as the play to beat, a free lead.
type Play struct {
	Counts Counts // the cards that leave the hand, kickers included; see also [Play.Reading]
	Type   Type
	Rank   Rank  // the lowest rank of its body; BigJoker for the rocket
	Chain  uint8 // the number of consecutive ranks in its body
	Size   uint8 // the number of cards
	wild   wildUse
}

// IsPass reports whether p is the zero Play.
func (p Play) IsPass() bool { return p.Type == 0 }

// IsRocket reports whether p is all the jokers.
func (p Play) IsRocket() bool { return p.Type == Bomb && p.Rank == BigJoker }

// Kind returns the play's name, or "" for a pass.
func (p Play) Kind() Kind {
	either := func(isFirst bool, first, second Kind) Kind {
		if isFirst {
			return first
		}
		return second
	}
	switch p.Type {
	case Singles:
		return either(p.Chain == 1, KindSingle, KindStraight)
	case Pairs:
		return either(p.Chain == 1, KindPair, KindPairChain)
	case Triples:
		return either(p.Chain == 1, KindTriple, KindTripleChain)
	case TriplePairs:
		return either(p.Chain == 1, KindTriplePair, KindAirplanePairs)
	case Bomb:
		return either(p.IsRocket(), KindRocket, KindBomb)
	case TripleSingle:
		return either(p.Chain == 1, KindTripleSingle, KindAirplaneSingles)
	case FourKickers:
		return either(p.Size == 6, KindFourSingles, KindFourPairs)
	case Shuttle:
		return either(p.Size <= 4*p.Chain, KindShuttle, either(p.Counts.exactly(2) == 0, KindShuttleSingles, KindShuttlePairs))
	}
	return ""
}

// Body returns the play's reading without its kickers.
func (p Play) Body() Counts {
	switch p.Type {
	case TriplePairs, TripleSingle:
		return run(p.Rank, int(p.Chain)).times(3)
	case FourKickers, Shuttle:
		return run(p.Rank, int(p.Chain)).times(4)
	default:
		return p.Reading()
	}
}

// Kickers returns the part of the play's reading that is attached to its body.
func (p Play) Kickers() Counts { return p.Reading() - p.Body() }

// attachesPairs reports whether p is triples, or one four, with pairs.
func (p Play) attachesPairs() bool {
	return p.Type == TriplePairs || p.Type == FourKickers && p.Size == 8
}

// Beats reports whether p may be played on other. Any play may be led, so it
// beats the zero Play; a pass beats nothing.
func (p Play) Beats(other Play) bool {
	switch {
	case p.IsPass() || other.IsRocket():
		return false
	case other.IsPass() || p.IsRocket():
		return true
	case p.Type == Bomb && other.Type != Bomb:
		return true
	case p.Type == Bomb && p.Size != other.Size:
		return p.Size > other.Size
	case p.Type == Bomb && p.wild.grade != other.wild.grade:
		return p.wild.grade > other.wild.grade
	default:
		return p.hasShapeOf(other) && p.Rank > other.Rank
	}
}

func (p Play) hasShapeOf(other Play) bool {
	return p.Type == other.Type && p.Chain == other.Chain && p.Size == other.Size
}

// String writes the play's reading in ascending order, or "pass".
func (p Play) String() string {
	if p.IsPass() {
		return "pass"
	}
	return p.Reading().String()
}
