package engine

import "slices"

// BombGrade is the class of a bomb in a game with wild cards. Any other play has the zero BombGrade.
type BombGrade string

// The grades, weakest first.
const (
	GradeSoft BombGrade = "soft" // a wild card stands in it for another
	GradeHard BombGrade = "hard" // it has no wild card
	GradePure BombGrade = "pure" // the four wild cards
)

// MarshalJSON writes null for whatever is not one of the three grades.
func (g BombGrade) MarshalJSON() ([]byte, error) {
	if !slices.Contains(grades[soft:], g) {
		return []byte("null"), nil
	}
	return []byte(`"` + g + `"`), nil
}

// The grades as numbers that compare.
const (
	soft = iota + 1
	hard
	pure
)

var grades = [...]BombGrade{soft: GradeSoft, hard: GradeHard, pure: GradePure}

// wildUse is what wild cards do in a play. It fits the bytes that [Play] had to spare.
type wildUse struct {
	standIns uint16 // four bits for each wild card that stands for another rank: that rank + 1
	rank     Rank   // the wild rank, if there are stand-ins
	grade    uint8
}

// Wild reports whether the game has wild cards.
func (r Rules) Wild() bool { return r.wild }

// WildRank returns the rank whose cards are wild. It is known in the rules of a [Game],
// a [View] or a [Position] once there is a landlord, and after [Rules.WithWildRank].
func (r Rules) WildRank() (rank Rank, known bool) {
	if r.wildCards == 0 {
		return 0, false
	}
	return r.wildRank(), true
}

func (r *Rules) wildRank() Rank { return Rank(r.wildCards - 1) }

// WithWildRank returns the rules of one deal of a wild game. It fails with [ErrBadSetup]
// for a joker, or in a game without wild cards.
func (r Rules) WithWildRank(rank Rank) (Rules, error) {
	switch {
	case !r.wild:
		return Rules{}, refuse(ErrBadSetup, "wild_rank_needs_wild").At("wild_rank")
	case rank > Two:
		return Rules{}, refuse(ErrBadSetup, "wild_rank_range").At("wild_rank")
	}
	r.wildCards = uint8(rank) + 1
	return r, nil
}

// WithoutWildRank returns the rules as they are before a deal.
func (r Rules) WithoutWildRank() Rules {
	r.wildCards = 0
	return r
}

// WildsIn returns how many of the cards are wild: none, while the wild rank is not known.
func (r Rules) WildsIn(cards Counts) int {
	if r.wildCards == 0 {
		return 0
	}
	return cards.Of(r.wildRank())
}

// naturals returns the cards that are not wild.
func (r *Rules) naturals(cards Counts) Counts { return cards &^ CountsOf(r.wildRank(), 15) }

// Grade returns a bomb's grade in a game with wild cards. The rocket has none.
func (p Play) Grade() BombGrade { return grades[p.wild.grade] }

// StandIns returns the ranks for which the play's wild cards stand, but for those that keep their own.
func (p Play) StandIns() (ranks Counts) {
	for packed := p.wild.standIns; packed != 0; packed >>= 4 {
		ranks += CountsOf(Rank(packed&15-1), 1)
	}
	return ranks
}

// Reading returns the ranks that the play's cards are read as. They differ from its
// Counts only where a wild card stands for another rank.
func (p Play) Reading() Counts {
	if p.wild.standIns == 0 {
		return p.Counts
	}
	standIns := p.StandIns()
	return p.Counts + standIns - CountsOf(p.wild.rank, standIns.Len())
}

// makeFrom turns a plain play into the one that is made from some natural cards, with wild
// cards for the rest, of which there must be four at most. It works in place, as appendPlay does.
func (r *Rules) makeFrom(play *Play, naturals Counts) {
	standIns := r.naturals(play.Counts).beyond(naturals)
	if standIns != 0 {
		play.Counts += CountsOf(r.wildRank(), standIns.Len()) - standIns
		play.wild.rank = r.wildRank()
	}
	for left := standIns; left != 0; left -= Counts(left.atLeast(1).onlyLowest()) {
		play.wild.standIns = play.wild.standIns<<4 | uint16(left.atLeast(1).lowest()+1)
	}
	switch {
	case play.Type != Bomb || play.Rank == BigJoker:
	case standIns != 0:
		play.wild.grade = soft
	case play.Rank == r.wildRank():
		play.wild.grade = pure
	default:
		play.wild.grade = hard
	}
}

// irreplaceable returns the cards of a plain play for which no wild card may stand: jokers,
// single kickers, and one card of each group that is not part of a chain.
func (r *Rules) irreplaceable(play Play) Counts {
	cards := play.Kickers()
	if play.attachesPairs() {
		cards = cards.atLeast(1).times(1)
	}
	if play.Chain == 1 {
		cards += play.Body().atLeast(1).times(1)
	}
	return r.naturals(cards)
}
