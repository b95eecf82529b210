package nn

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// The networks number the play types as the engine does up to 7, and add two.
const (
	fourPairsType = 8
	rocketType    = 9
)

const longestChain = 12

// typeOf shows the networks a shuttle, which they never saw, as a chain of fours with kickers.
func typeOf(play engine.Play) int {
	switch {
	case play.IsRocket():
		return rocketType
	case play.Kind() == engine.KindFourPairs:
		return fourPairsType
	case play.Type == engine.Shuttle:
		return int(engine.FourKickers)
	}
	return int(play.Type)
}

// knownPlays lists the mover's plays in room, but for shuttles, which have no action.
// Whoever could play one has its bombs left to choose from.
func (s *State) knownPlays(room []engine.Play) []engine.Play {
	return slices.DeleteFunc(s.cards.AppendPlays(room[:0]), func(play engine.Play) bool { return play.Type == engine.Shuttle })
}

// actionTable numbers one game's actions: the pass, the bodies, then the kickers.
type actionTable struct {
	// lowest is the action of the lowest body of each type and length. A bomb's
	// length is its number of cards.
	lowest      [rocketType + 1][longestChain + 1]int
	firstKicker int
}

func newActionTable(rules engine.Rules) actionTable {
	var table actionTable
	next := 1
	add := func(playType, length, bodies int) {
		table.lowest[playType][length] = next
		next += bodies
	}
	family := func(playType engine.Type, ranks, shortest, cardsPerRank int) {
		add(int(playType), 1, ranks)
		for chain := shortest; chain <= longestChain && chain*cardsPerRank <= rules.MaxHandSize(); chain++ {
			add(int(playType), chain, longestChain+1-chain)
		}
	}
	const suitedRanks = int(engine.SmallJoker)
	pack, pairRanks := rules.PackCounts(), suitedRanks
	if pack.Of(engine.BigJoker) >= 2 {
		pairRanks = engine.NumRanks
	}
	family(engine.Singles, engine.NumRanks, 5, 1)
	family(engine.Pairs, pairRanks, 3, 2)
	family(engine.Triples, suitedRanks, 2, 3)
	family(engine.TriplePairs, suitedRanks, 2, 5)
	for size := 4; size <= pack.Of(engine.Three); size++ {
		add(int(engine.Bomb), size, suitedRanks)
	}
	if rules.AttachesSingles() {
		family(engine.TripleSingle, suitedRanks, 2, 4)
		add(int(engine.FourKickers), 1, suitedRanks)
		add(fourPairsType, 1, suitedRanks)
	}
	add(rocketType, 1, 1)
	table.firstKicker = next
	return table
}

// body returns the action that begins a play, or 0 for a pass.
func (t *actionTable) body(play engine.Play) int {
	switch {
	case play.IsRocket():
		return t.lowest[rocketType][1]
	case play.Type == engine.Bomb:
		return t.lowest[engine.Bomb][play.Size] + int(play.Rank)
	}
	return t.lowest[typeOf(play)][play.Chain] + int(play.Rank)
}

// step is a play on its way to being chosen. The zero step comes before the
// first action.
type step struct {
	// play has the finished play's shape. Until it is done, its Counts are the
	// part of the reading that is chosen so far.
	play  engine.Play
	begun bool
}

func (s step) done() bool { return s.begun && s.kickersOwed() == 0 }

func (s step) kickersOwed() int { return (int(s.play.Size) - s.play.Counts.Len()) / s.kickerWidth() }

func (s step) kickerWidth() int {
	if s.play.Type == engine.TriplePairs || typeOf(s.play) == fourPairsType {
		return 2
	}
	return 1
}

// leadsTo reports whether more actions, or none, make s into the play's reading.
func (s step) leadsTo(play engine.Play) bool {
	return !s.begun || shapeOf(play, 0) == shapeOf(s.play, 0) && play.Reading().Contains(s.play.Reading())
}

// shapeOf returns a play's shape with other cards, none of them wild.
func shapeOf(play engine.Play, cards engine.Counts) engine.Play {
	return engine.Play{Counts: cards, Type: play.Type, Rank: play.Rank, Chain: play.Chain, Size: play.Size}
}

// branch is one legal action and the step that it reaches.
type branch struct {
	action int
	to     step
}

// appendBranches appends the actions that go from a step towards one of the
// legal plays. Taking those from the engine is what applies the house rules, and
// what makes an action spend as few wild cards as it can.
func (t *actionTable) appendBranches(dst []branch, from step, legal []engine.Play) []branch {
	var listed [playerValue]bool
	add := func(action int, play engine.Play, chosen engine.Counts) {
		if listed[action] {
			return
		}
		if listed[action] = true; chosen.Len() < int(play.Size) {
			play = shapeOf(play, chosen)
		}
		dst = append(dst, branch{action, step{play, true}})
	}
	for _, play := range legal {
		if !from.begun {
			add(t.body(play), play, play.Body())
		} else if from.leadsTo(play) {
			owed := play.Reading() - from.play.Counts
			for rank := range engine.Rank(engine.NumRanks) {
				if owed.Of(rank) > 0 {
					add(t.firstKicker+int(rank), play, from.play.Counts+engine.CountsOf(rank, from.kickerWidth()))
				}
			}
		}
	}
	return dst
}

// skipForced takes actions for as long as only one is legal.
func (t *actionTable) skipForced(from step, legal []engine.Play) step {
	var room [128]branch
	from, _ = t.nextChoice(from, legal, room[:])
	return from
}

// nextChoice is skipForced that also lists, in room, the actions of the choice that it stops at.
func (t *actionTable) nextChoice(from step, legal []engine.Play, room []branch) (step, []branch) {
	for !from.done() {
		if room = t.appendBranches(room[:0], from, legal); len(room) != 1 {
			break
		}
		from = room[0].to
	}
	return from, room
}
