package bot

import "github.com/doudizhu/doudizhu/engine"

// naturalsIn returns the cards that are not wild.
func naturalsIn(rules engine.Rules, cards engine.Counts) engine.Counts {
	rank, _ := rules.WildRank()
	return cards - engine.CountsOf(rank, rules.WildsIn(cards))
}

// wholeBombsIn counts one bomb for each rank with four cards or more, and the rocket.
func wholeBombsIn(rules engine.Rules, cards engine.Counts) int {
	bombs := oneIf(cards.Contains(rules.Rocket().Counts))
	for rank := range engine.SmallJoker {
		bombs += min(cards.Of(rank)/4, 1)
	}
	return bombs
}

// softBombsIn counts the bombs that the wild cards can complete, the fullest ranks first.
func softBombsIn(rules engine.Rules, cards engine.Counts) (bombs int) {
	naturals, wilds := naturalsIn(rules, cards), rules.WildsIn(cards)
	for lacking := 1; lacking <= min(wilds, 3); lacking++ {
		for rank := range engine.SmallJoker {
			if naturals.Of(rank) == 4-lacking && wilds >= lacking {
				bombs, wilds = bombs+1, wilds-lacking
			}
		}
	}
	return bombs
}

// setsAbove returns, for each rank, how many sets of width equal cards are higher. Each
// wild card adds a set, as long as there are ranks that wild cards can complete.
func setsAbove(rules engine.Rules, cards engine.Counts, width int) (sets [engine.NumRanks]int) {
	naturals, wilds := naturalsIn(rules, cards), rules.WildsIn(cards)
	whole, incomplete := 0, 0
	for rank := engine.BigJoker; rank > engine.Three; rank-- {
		whole += cards.Of(rank) / width
		if wilds > 0 && rank < engine.SmallJoker {
			odd := naturals.Of(rank) % width
			incomplete += oneIf(odd > 0 && odd+wilds >= width)
		}
		sets[rank-1] = whole + min(incomplete, wilds)
	}
	return sets
}

// landlordsKnownCards returns the unseen cards that the landlord is sure to hold: what
// is left of the kitty, or all of a shown hand.
func landlordsKnownCards(view *engine.View) engine.Counts {
	return view.Rules.Count(view.Kitty.Union(view.Seats[view.Landlord].Hand).Intersect(view.Unseen()))
}

// everyPlay is the viewer's legal plays with every spending of wild cards, and no pass.
func everyPlay(view *engine.View) []engine.Play {
	plays := make([]engine.Play, 0, 32)
	if hand := view.Rules.Count(view.Hand); view.Rules.WildsIn(hand) > 0 {
		return view.Rules.AppendEverySpending(plays, hand, view.ToBeat.Play)
	}
	plays = view.AppendPlays(plays)
	return plays[:len(plays)-oneIf(!view.ToBeat.Play.IsPass())]
}
