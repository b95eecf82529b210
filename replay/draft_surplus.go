package replay

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// lineOfSurplus finds the hand, or the kitty, that has a card too many. Several have its rank, so it
// tries each with a missing rank in that card's place, and takes the one that lets the most moves be made.
func (d *draft) lineOfSurplus(rules engine.Rules) (line int) {
	selections, piles := d.Deal.selections(rules), append(slices.Clip(d.Deal.Hands), d.Deal.Kitty)
	var counts []engine.Counts
	var total [engine.NumRanks]int
	for i, selection := range selections {
		set, err := rules.FromPack(rules.Settle(selection, selections...))
		if err != nil {
			return piles[i].line
		}
		if _, err := rules.SplitPack(selections[:i+1]...); err != nil && line == 0 {
			line = piles[i].line
		}
		counts = append(counts, rules.Count(set))
		for rank := range total {
			total[rank] += counts[i].Of(engine.Rank(rank))
		}
	}
	surplus, missing := imbalance(rules, total)
	most := 0
	for i := len(counts) - 1; i >= 0 && line > 0 && len(surplus) == 1; i-- {
		for _, rank := range missing {
			if counts[i].Of(surplus[0]) == 0 {
				break
			}
			mended := slices.Clone(counts)
			mended[i] += engine.CountsOf(rank, 1) - engine.CountsOf(surplus[0], 1)
			if made := d.movesMadeWith(mended); made > most {
				most, line = made, piles[i].line
			}
		}
	}
	return line
}

// imbalance returns a rank for each card too many, and each rank that has too few.
func imbalance(rules engine.Rules, total [engine.NumRanks]int) (surplus, missing []engine.Rank) {
	for rank := range engine.Rank(engine.NumRanks) {
		over := total[rank] - rules.PackCounts().Of(rank)
		if surplus = append(surplus, slices.Repeat([]engine.Rank{rank}, max(0, over))...); over < 0 {
			missing = append(missing, rank)
		}
	}
	return surplus, missing
}

// movesMadeWith plays the draft with other cards, which the pack must have.
func (d *draft) movesMadeWith(piles []engine.Counts) int {
	trial := *d
	trial.Deal.Hands, trial.warnings = make([]draftCards, len(d.Deal.Hands)), nil
	for i, pile := range piles {
		cards := &trial.Deal.Kitty
		if i < len(trial.Deal.Hands) {
			cards = &trial.Deal.Hands[i]
		}
		if cards.read(pile.String(), 0) != nil {
			return 0
		}
	}
	if record, _ := trial.build(); record != nil {
		return len(record.Moves)
	}
	return 0
}
