package engine

import "slices"

// Settle returns what a selection means in this game, beside the others of its deal.
// The rocket gets each deck's jokers. X is the big joker if the selection, or the deal,
// has both x and X, and more of them than there are small jokers.
//
// Every method that takes selections settles them among themselves. Call it to read a
// play as its writer spelled the hands, or before [Selection.Len].
func (r Rules) Settle(selection Selection, deal ...Selection) Selection {
	if !slices.ContainsFunc(selection.named, func(card namedCard) bool { return card.ofEachDeck || card.letterX == 'X' }) {
		return selection
	}
	bigX, named := r.tellsXApart(selection) || r.tellsXApart(deal...), selection.named
	selection.named = nil
	for _, card := range named {
		if bigX && card.letterX == 'X' {
			card.rank, card.letterX = BigJoker, 0
		}
		if card.ofEachDeck {
			card.ofEachDeck = false
			selection.named = append(selection.named, slices.Repeat([]namedCard{card}, r.Decks()-1)...)
		}
		selection.named = append(selection.named, card)
	}
	return selection
}

func (r Rules) tellsXApart(selections ...Selection) bool {
	var lower, upper int
	for _, selection := range selections {
		for _, card := range selection.named {
			switch card.letterX {
			case 'x':
				lower++
			case 'X':
				upper++
			}
		}
	}
	return lower > 0 && upper > 0 && lower+upper > r.Decks()
}
