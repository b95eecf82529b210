package solver

import "github.com/doudizhu/doudizhu/engine"

// wildsMatter is false once a wild game plays as a plain one: no hand has a wild card,
// and no bomb is on the table, whose grade might be other than hard.
func (s *search) wildsMatter(n *node) bool {
	return (n.hands[0]|n.hands[1]|n.hands[2]|n.hands[3])&s.wilds != 0 || n.toBeat.Type == engine.Bomb
}

// widened returns the longest group of each rank that a hand can make, if it gives that
// rank all its wild cards.
func (s *search) widened(hand engine.Counts) engine.Counts {
	return hand + engine.Counts(held(hand&^s.wilds, 1)&^jokers)*engine.Counts((hand&s.wilds).Len())
}

// mayBeatWild is mayBeat for a hand with wild cards, or against a bomb with a grade.
func (s *search) mayBeatWild(hand engine.Counts, play *engine.Play) bool {
	wide := s.widened(hand)
	hasBomb := held(wide, 4) != 0 || s.hasRocket(hand)
	switch {
	case play.Type == engine.Bomb && !hasBomb:
		return false
	case play.Type != engine.Bomb && hasBomb:
		return true
	case hand.Len() < int(play.Size) && !hasBomb:
		return false
	case play.Type != engine.Bomb && play.Chain == 1:
		return higherBodies(wide, play) != 0
	}
	// Grades, and chains with gaps, are left to the engine.
	s.answers = s.rules.AppendPlays(s.answers[:0], hand, *play)
	return len(s.answers) > 0
}

// wildChains returns the ranks at which a hand with wild cards might end a chain of each
// width: all of them, if it has enough cards for one.
func wildChains(hand engine.Counts) (singles, pairs, triples ranks) {
	if hand.Len() >= 2*shortestChain[2] {
		return threeToAce, threeToAce, threeToAce
	}
	if hand.Len() >= shortestChain[1] {
		singles = threeToAce
	}
	return singles, 0, 0
}
