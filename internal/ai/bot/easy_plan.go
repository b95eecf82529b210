package bot

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
)

// The burden of a play is how hard it is to get rid of. A play that needs a lead
// of its own weighs 100; one that wins a lead back weighs less than nothing.
const (
	leadBurden     = 100
	topCardRelief  = 200 // for a single or pair that nothing unseen is above
	topGroupRelief = 150 // the same for a triple
	chainBurden    = 60
	chainRankStep  = 4
	bombRelief     = 130
	bombCardRelief = 40 // for each card past four, or each grade past soft
	// What it costs to spend a wild card now, since one that is kept fits any play to come,
	// and to spend it on a single or pair below the ace.
	wildWorth, wildWaste = 25, 175
	// How many higher singles, pairs and triples a deck must have unseen to
	// halve a relief.
	halvingSingles = 2
	halvingPairs   = 2
	halvingTriples = 4
	// A higher set in a shown hand counts as so many unseen ones.
	shownWeight = 5
)

func (o *outlook) burdenOf(play engine.Play) int {
	relief := func(full, width, halving int) int {
		halving *= o.view.Rules.Decks()
		higher := o.higher[width][play.Rank]
		if o.seesLandlord() {
			higher *= shownWeight
		}
		return full * halving / (halving + higher)
	}
	switch {
	case play.IsRocket():
		return -bombRelief - bombCardRelief*int(play.Size)
	case play.Type == engine.Bomb:
		return -bombRelief - bombCardRelief*(int(play.Size-4)+arrange.GradeSteps(play)) - int(play.Rank)
	case play.Chain > 1 || play.Type == engine.FourKickers:
		return chainBurden - chainRankStep*int(play.Rank+engine.Rank(play.Chain))
	case play.Type == engine.Singles:
		return leadBurden - relief(topCardRelief, 1, halvingSingles)
	case play.Type == engine.Pairs:
		return leadBurden - relief(topCardRelief, 2, halvingPairs)
	}
	return leadBurden - relief(topGroupRelief, 3, halvingTriples)
}

func (o *outlook) plan() *arrange.Planner {
	if o.planner == nil {
		o.planner = arrange.NewPlanner(o.view.Rules, o.hand, o.burdenOf)
	}
	return o.planner
}

// burdenAfter returns the burden of the cards that play, or a pass, leaves, and the
// cost of the wild cards that it spends.
func (o *outlook) burdenAfter(play engine.Play) int {
	perWild := wildWorth
	if play.Size <= 2 && play.Rank < engine.Ace {
		perWild = wildWaste
	}
	return o.plan().Price(o.hand-play.Counts, o.bombsAfter(play)) + perWild*o.view.Rules.WildsIn(play.Counts)
}

// splitAfter returns the lightest split of the cards that play, or a pass, leaves.
func (o *outlook) splitAfter(play engine.Play) []engine.Play {
	return o.plan().Split(o.hand-play.Counts, o.bombsAfter(play))
}

// runsOut reports whether the plays can all be made from one lead, unless an
// opponent bombs: every ordinary play but one is the highest of its shape.
func (o *outlook) runsOut(plays []engine.Play) bool {
	weak := 0
	for _, play := range plays {
		if play.Type != engine.Bomb && o.mayBeBeaten(play) {
			if weak++; weak > 1 {
				return false
			}
		}
	}
	return true
}

// lowestBy returns the first play with the least measure, or a pass if there are none.
func lowestBy(plays []engine.Play, measure func(engine.Play) int) engine.Play {
	var best engine.Play
	least := 0
	for _, play := range plays {
		if value := measure(play); best.IsPass() || value < least {
			best, least = play, value
		}
	}
	return best
}

func playsWhere(plays []engine.Play, keep func(engine.Play) bool) []engine.Play {
	var kept []engine.Play
	for _, play := range plays {
		if keep(play) {
			kept = append(kept, play)
		}
	}
	return kept
}

func isBomb(play engine.Play) bool     { return play.Type == engine.Bomb }
func isOrdinary(play engine.Play) bool { return play.Type != engine.Bomb }
func lowFirst(play engine.Play) int    { return int(play.Rank) }
func highFirst(play engine.Play) int   { return -int(play.Rank) }
