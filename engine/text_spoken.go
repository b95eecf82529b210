package engine

import (
	"slices"
	"unicode/utf8"
)

// selectionOf applies the words that players say to the cards beside them.
func selectionOf(parts []part) (selection Selection, err error) {
	if parts, err = applyCounts(parts); err == nil {
		parts, err = applyRanges(parts)
	}
	for i := 0; i < len(parts) && err == nil; i++ {
		switch word := &parts[i]; word.role {
		case roleKind:
			err = selection.applyKind(parts, i)
		case roleJokerPair:
			selection.needsOneDeck = refuse(ErrBadCards, "which_joker_pair", "given", word.text)
			fallthrough
		case roleRocket:
			word.cards = []namedCard{{rank: SmallJoker, suit: NoSuit, ofEachDeck: true}, {rank: BigJoker, suit: NoSuit, ofEachDeck: true}}
		case roleKickers:
			if i == 0 || i == len(parts)-1 {
				err = refuse(ErrBadCards, "word_without_cards", "given", word.text)
			}
		}
	}
	if err != nil {
		return Selection{}, err
	}
	selection.named = cardsIn(parts)
	return selection, nil
}

func cardsIn(parts []part) (cards []namedCard) {
	for _, part := range parts {
		cards = append(cards, part.cards...)
	}
	return cards
}

// applyCounts reads 对J and 三个5, and J对 in a word that ends with its count.
func applyCounts(parts []part) ([]part, error) {
	applied, countsFollow := make([]part, 0, len(parts)), false
	for i := 0; i < len(parts); i++ {
		this := parts[i]
		if this.startsWord {
			end := i + 1
			for end < len(parts) && !parts[end].startsWord {
				end++
			}
			countsFollow = this.role == roleCards && parts[end-1].role == roleCount
		}
		var err error
		switch {
		case this.role != roleCount:
			err = this.checkNumeral()
		case countsFollow && parts[i-1].role == roleCards:
			before := &applied[len(applied)-1]
			if before.cards, err = this.counted(before.cards); err == nil {
				continue
			}
		default:
			var cards []namedCard
			for len(cards) < this.shape.ranks && i+1 < len(parts) && parts[i+1].role == roleCards {
				i++
				cards = append(cards, parts[i].cards...)
			}
			this.role = roleCards
			this.cards, err = this.counted(cards)
		}
		if err != nil {
			return nil, err
		}
		applied = append(applied, this)
	}
	return applied, nil
}

// checkNumeral refuses 三K, which is three kings as well as a 3 and a king.
func (p part) checkNumeral() error {
	if len(p.cards) == 2 && p.cards[0].suit == NoSuit && (p.cards[0].rank <= Eight || p.cards[0].rank == Two) &&
		p.text[0] >= utf8.RuneSelf && p.text[len(p.text)-1] < utf8.RuneSelf {
		return refuse(ErrBadCards, "count_or_rank", "given", p.text)
	}
	return nil
}

// counted takes each rank named once, as in 对3, or all the cards, as in 对33 and 两张56.
func (p part) counted(cards []namedCard) ([]namedCard, error) {
	width, ranks := p.shape.width, p.shape.ranks
	switch {
	case len(cards) == 0:
		return nil, refuse(ErrBadCards, "word_without_cards", "given", p.text)
	case len(cards) == ranks && ranksWith(cards, 1).len() == ranks:
		return slices.Repeat(cards, width), nil
	case len(cards) == width*ranks && (!p.pairs || ranksWith(cards, width).len() == ranks):
		return cards, nil
	}
	return nil, refuse(ErrBadCards, "count_unclear", "given", p.text)
}

// ranksWith returns the ranks of which there are at least width cards.
func ranksWith(cards []namedCard, width int) (ranks rankSet) {
	var counts [NumRanks]int
	for _, card := range cards {
		if counts[card.rank]++; counts[card.rank] == width {
			ranks |= run(card.rank, 1)
		}
	}
	return ranks
}

func isOneRank(cards []namedCard) bool { return ranksWith(cards, 1).len() == 1 }

// applyRanges reads 3到7 and 33到55.
func applyRanges(parts []part) ([]part, error) {
	applied := parts[:0]
	for i := 0; i < len(parts); i++ {
		if parts[i].role != roleRange {
			applied = append(applied, parts[i])
			continue
		}
		if i++; len(applied) == 0 || i == len(parts) {
			return nil, refuse(ErrBadCards, "range_unclear")
		}
		if err := applied[len(applied)-1].extendTo(parts[i].cards); err != nil {
			return nil, err
		}
	}
	return applied, nil
}

// extendTo makes cards of one rank the start of a range. It cannot start from an ace or
// a 2, which other games count as low cards.
func (p *part) extendTo(end []namedCard) error {
	width := len(p.cards)
	if len(end) == 1 {
		end = slices.Repeat(end, width)
	}
	if !isOneRank(p.cards) || !isOneRank(end) || len(end) != width || width > len(numerals) {
		return refuse(ErrBadCards, "range_unclear")
	}
	from, to := p.cards[0].rank, end[0].rank
	if from == to || from >= Ace || to >= SmallJoker {
		return refuse(ErrBadCards, "range_unclear")
	}
	for rank := min(from, to) + 1; rank < max(from, to); rank++ {
		p.cards = append(p.cards, slices.Repeat([]namedCard{{rank: rank, suit: NoSuit}}, width)...)
	}
	p.cards = append(p.cards, end...)
	return nil
}
