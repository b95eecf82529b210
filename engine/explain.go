package engine

import (
	"fmt"
	"strconv"
	"strings"
)

// CheckBeats returns nil if p beats other, and otherwise [ErrDoesNotBeat] with
// the reason.
func (p Play) CheckBeats(other Play) error {
	var advice string
	switch {
	case p.Beats(other):
		return nil
	case other.IsRocket():
		advice = ": nothing beats the rocket"
	case p.hasShapeOf(other):
	case other.Type == Bomb:
		advice = ": only a longer bomb, a higher one as long, or the rocket does"
	default:
		advice = fmt.Sprintf(": play a higher %s, or a bomb", other.shapeName())
	}
	return refuse(ErrDoesNotBeat, "%s does not beat %s%s", p, other, advice)
}

func (p Play) shapeName() string {
	name := strings.ReplaceAll(string(p.Kind()), "_", " ")
	if p.Kickers() != 0 {
		name = strings.Replace(name, " ", " with ", 1)
	}
	if p.Chain > 1 {
		return fmt.Sprintf("%s of %d cards", name, p.Size)
	}
	return name
}

// whyNoPlay guesses which play the cards were meant to be, and says what is
// wrong with them as that play.
func (r *Rules) whyNoPlay(cards Counts) string {
	ranks := cards.atLeast(1)
	switch size := cards.Len(); {
	case size == 0:
		return "a play needs at least one card"
	case size > r.MaxHandSize():
		return fmt.Sprintf("a play has at most %d cards, this has %d", r.MaxHandSize(), size)
	case ranks == jokerRanks:
		return "the rocket needs all four jokers"
	case size == 2:
		return fmt.Sprintf("%s and %s are not a pair", ranks.lowest().name(), ranks.dropLowest().lowest().name())
	}
	if width := cards.Of(ranks.lowest()); width < 4 && cards == ranks.times(width) {
		if reason := whyNoChain(ranks, Type(width)); reason != "" {
			return reason
		}
	}
	switch fours := cards.atLeast(4); {
	case cards.exactly(3).len() > fours.len():
		return r.whyNoAirplane(cards)
	case fours != 0:
		return r.whyNoFour(cards)
	}
	return "singles and pairs cannot be played together"
}

func whyNoChain(ranks rankSet, kind Type) string {
	name := Play{Type: kind, Chain: 2}.Kind()
	spoken := strings.ReplaceAll(string(name), "_", " ")
	missing := run(ranks.lowest(), ranks.len()) &^ ranks
	switch {
	case ranks&run(Two, 1) != 0:
		return "a 2 cannot be in a " + spoken
	case ranks&jokerRanks != 0:
		return "a joker cannot be in a " + spoken
	case missing != 0:
		return fmt.Sprintf("a %s cannot skip a rank, and this has no %s", spoken, missing.lowest().name())
	case ranks.len() < shortestChain[kind]:
		unit := [...]string{Singles: "cards", Pairs: "pairs", Triples: "triples"}[kind]
		return fmt.Sprintf("a %s needs %d %s, this has %d", spoken, shortestChain[kind], unit, ranks.len())
	}
	return ""
}

func (r *Rules) whyNoAirplane(cards Counts) string {
	body := cards.exactly(3)
	// Outside the longest chain, a triple can only be three single kickers.
	if longest := body.longestChain(); r.singleKickers && longest.len() > 2 {
		body = longest
	}
	if body.len() > 1 && !body.isChain() {
		return whyNoChain(body, Triples)
	}
	kickers, count := cards-body.times(3), body.len()
	switch {
	case r.singleKickers && kickers.Len() == count:
		return r.whyNoSingles(kickers)
	case kickers.Len() == 2*count && kickers.atLeast(1) == kickers.exactly(2):
		return "in this game an airplane's pairs must run in a row, within 3 to A"
	case kickers.Len() == 2*count && kickers == kickers.atLeast(2).times(2)+kickers.atLeast(4).times(2):
		return "attached pairs must be of different ranks"
	}
	subject, takes := "a triple takes", "one pair"
	if count > 1 {
		subject, takes = numberWord(count)+" triples take", numberWord(count)+" pairs"
	}
	if r.singleKickers {
		takes = strings.Replace(takes, "pair", "single card", 1) + " or " + takes
	}
	return fmt.Sprintf("%s %s, not %s", subject, takes, kickers)
}

func (r *Rules) whyNoFour(cards Counts) string {
	if !r.singleKickers {
		return "a bomb cannot be played with other cards"
	}
	kickers := cards - cards.atLeast(4).onlyLowest().times(4)
	switch {
	case kickers.Len() == 2:
		return r.whyNoSingles(kickers)
	case kickers.Len() == 4 && kickers.atLeast(4) != 0:
		return "two bombs cannot be played together"
	}
	return fmt.Sprintf("four of a kind takes two single cards or two pairs, not %s", kickers)
}

func (r *Rules) whyNoSingles(kickers Counts) string {
	switch {
	case kickers.atLeast(1)&jokerRanks == jokerRanks:
		return "the two jokers cannot both be attached"
	case r.distinctKickers:
		return "in this game attached cards must all differ in rank"
	}
	return "at most three cards of one rank can be attached"
}

func (s rankSet) longestChain() rankSet {
	for length := s.len(); length > 0; length-- {
		if starts := s.chainStarts(length); starts != 0 {
			return run(starts.lowest(), length)
		}
	}
	return 0
}

// name is the rank as a player says it.
func (r Rank) name() string {
	switch r {
	case Ten:
		return "10"
	case SmallJoker:
		return "small joker"
	case BigJoker:
		return "big joker"
	default:
		return r.String()
	}
}

// amount says "no 7", "one 7" or "two 7s".
func amount(n int, noun string) string {
	if n > 1 {
		noun += "s"
	}
	return numberWord(n) + " " + noun
}

func numberWord(n int) string {
	words := [...]string{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}
	if n < len(words) {
		return words[n]
	}
	return strconv.Itoa(n)
}
