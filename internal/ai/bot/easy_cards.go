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

// everyPlay is the viewer's legal plays with every spending of wild cards, and no pass.
func everyPlay(view *engine.View) []engine.Play {
	plays := make([]engine.Play, 0, 32)
	if hand := view.Rules.Count(view.Hand); view.Rules.WildsIn(hand) > 0 {
		return view.Rules.AppendEverySpending(plays, hand, view.ToBeat.Play)
	}
	plays = view.AppendPlays(plays)
	return plays[:len(plays)-oneIf(!view.ToBeat.Play.IsPass())]
}
