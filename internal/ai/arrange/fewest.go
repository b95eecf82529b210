// Package arrange splits a hand into plays.
package arrange

import "github.com/doudizhu/doudizhu/engine"

// Fewest splits a hand into as few plays as the rules allow, lowest first and
// bombs last. Among equally short splits it keeps the most bombs, then the most
// cards in bombs or the highest grades, and then attaches the smallest kickers.
//
// The hand must be part of the rules' pack, with at most [engine.Rules.MaxHandSize]
// cards: the work grows exponentially past that.
func Fewest(rules engine.Rules, hand engine.Counts) []engine.Play {
	return NewPlanner(rules, hand, ByCount).Split(hand, AnyBombs)
}

// ByCount is the price that [Fewest] minimises.
func ByCount(play engine.Play) int {
	// Each unit outweighs all that a hand can total in the units below it.
	const perPlay, perBomb, perBombCard = 1 << 20, 1 << 15, 1 << 9
	if play.Type == engine.Bomb {
		return perPlay - perBomb - perBombCard*(int(play.Size)+GradeSteps(play))
	}
	return perPlay + kickerHeight(play)
}

// GradeSteps is how far a bomb's grade is above the lowest, and 0 for any other play.
func GradeSteps(play engine.Play) int {
	switch play.Grade() {
	case engine.GradeHard:
		return 1
	case engine.GradePure:
		return 2
	}
	return 0
}

// kickerHeight adds up the ranks of the kickers, counting from 1. An attached
// pair is one kicker.
func kickerHeight(play engine.Play) int {
	height := 0
	for kickers := play.Kickers(); kickers != 0; {
		rank := lowestRank(kickers)
		height += int(rank) + 1
		kickers -= engine.CountsOf(rank, 1)
	}
	if play.Type == engine.TriplePairs || play.Kind() == engine.KindFourPairs || play.Kind() == engine.KindShuttlePairs {
		return height / 2
	}
	return height
}
