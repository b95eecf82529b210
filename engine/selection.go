package engine

import "slices"

// Selection is cards as somebody named them, by index or in text. Text such as
// "333" does not say which threes, so a Selection becomes cards only against a
// hand or the pack. The zero value names no cards.
type Selection struct {
	indices []int
	named   []namedCard
	// needsOneDeck is the refusal of a word that is clear only with one deck.
	needsOneDeck error
}

// Indices selects cards by index. They are checked when the Selection is used.
func Indices(indices ...int) Selection { return Selection{indices: indices} }

// Len returns the number of cards named. 王炸 counts as two until [Rules.Settle] has
// fitted it to a game.
func (s Selection) Len() int { return len(s.indices) + len(s.named) }

// ByRank reports whether the cards are text without a suit, which does not say
// which cards of a rank it means.
func (s Selection) ByRank() bool {
	return s.indices == nil && !slices.ContainsFunc(s.named, func(card namedCard) bool { return card.suit != NoSuit })
}

type namedCard struct {
	rank   Rank
	suit   Suit // NoSuit if any will do
	second bool // the second deck's copy

	ofEachDeck bool // a joker of the rocket
	letterX    byte // x or X, if it was written so
}

// FromPack returns the selected cards, text taking the lowest indices that fit.
// It fails with [ErrBadCards] if the pack does not have them.
func (r Rules) FromPack(selection Selection) (CardSet, error) {
	var picked [1]CardSet
	if lack := r.pick(r.Pack(), []Selection{selection}, picked[:]); lack != nil {
		return CardSet{}, r.lackingInPack(lack)
	}
	return picked[0], nil
}

// SplitPack is [Rules.FromPack] for several selections that share one pack, such
// as the hands of a deal. No card is given twice: text takes the lowest unused
// indices, the selections in order.
func (r Rules) SplitPack(selections ...Selection) ([]CardSet, error) {
	sets := make([]CardSet, len(selections))
	if lack := r.pick(r.Pack(), selections, sets); lack != nil {
		return nil, r.lackingInPack(lack)
	}
	return sets, nil
}

// FromHand returns the selected cards of a hand, text taking the lowest indices
// that fit. It fails with [ErrBadCards] if even the pack does not have them,
// and otherwise with [ErrNotInHand].
func (r Rules) FromHand(hand CardSet, selection Selection) (CardSet, error) {
	var picked [1]CardSet
	lack := r.pick(hand.Intersect(r.Pack()), []Selection{selection}, picked[:])
	if lack == nil {
		return picked[0], nil
	}
	if _, err := r.FromPack(selection); err != nil {
		return CardSet{}, err
	}
	if card := Card(lack.index); lack.byIndex {
		return CardSet{}, refuse(ErrNotInHand, "card_not_held", "card", card, "name", r.CardText(card))
	}
	return CardSet{}, refuse(ErrNotInHand, "too_few_held", lack.params()...)
}

// shortage is the first thing that pick could not find: an index, or enough
// cards of one name.
type shortage struct {
	unclear      error // in place of the rest, where a word's cards are not known
	byIndex      bool
	index        int
	name         namedCard
	held, wanted int
}

func (s *shortage) params() []any {
	return []any{"rank", s.name.rank, "suit", s.name.suit, "second", s.name.second, "held", s.held, "wanted", s.wanted}
}

func (r Rules) lackingInPack(lack *shortage) error {
	switch last := r.Pack().Len() - 1; {
	case lack.unclear != nil:
		return lack.unclear
	case !lack.byIndex && lack.held == 0:
		return refuse(ErrBadCards, "no_second_copy", append(lack.params(), "rules", r.name)...)
	case !lack.byIndex:
		return refuse(ErrBadCards, "too_many_of_card", append(lack.params(), "rules", r.name)...)
	case lack.index < 0 || lack.index > last:
		return refuse(ErrBadCards, "no_such_card", "card", lack.index, "rules", r.name, "most", last)
	}
	return refuse(ErrBadCards, "card_named_twice", "card", lack.index, "name", r.CardText(Card(lack.index)))
}

// pick fills sets from source. The most exact names go first, so that in
// "3 ♥3" the bare 3 does not take the heart.
func (r Rules) pick(source CardSet, given []Selection, sets []CardSet) *shortage {
	selections := make([]Selection, 0, MaxSeats+1)
	for _, selection := range given {
		if selection.needsOneDeck != nil && r.Decks() > 1 {
			return &shortage{unclear: selection.needsOneDeck}
		}
		selections = append(selections, r.Settle(selection, given...))
	}
	left := source
	take := func(into int, card Card) {
		sets[into], left = sets[into].With(card), left.Without(SetOf(card))
	}
	for i, selection := range selections {
		for _, index := range selection.indices {
			if !left.Has(Card(index)) {
				return &shortage{byIndex: true, index: index}
			}
			take(i, Card(index))
		}
	}
	for _, vagueness := range [...]int{0, 1, 2} {
		for i, selection := range selections {
			for _, card := range selection.named {
				if card.vagueness() != vagueness {
					continue
				}
				fitting := r.candidates(card).Intersect(left)
				if fitting.Empty() {
					return r.shortageOf(card, source, selections)
				}
				take(i, fitting.lowest())
			}
		}
	}
	return nil
}

func (c namedCard) vagueness() int {
	switch {
	case c.second:
		return 0
	case c.suit != NoSuit:
		return 1
	}
	return 2
}

// candidates returns the cards of the pack that a name could mean.
func (r Rules) candidates(card namedCard) CardSet {
	cards := r.cardsOf(card.rank, card.suit)
	if card.second {
		return cards.Without(SetOf(cards.lowest()))
	}
	return cards
}

func (r Rules) shortageOf(card namedCard, source CardSet, selections []Selection) *shortage {
	fitting := r.candidates(card)
	lack := &shortage{name: card, held: fitting.Intersect(source).Len()}
	for _, selection := range selections {
		for _, index := range selection.indices {
			if fitting.Has(Card(index)) {
				lack.wanted++
			}
		}
		for _, other := range selection.named {
			if fitting.Contains(r.candidates(other)) {
				lack.wanted++
			}
		}
	}
	return lack
}
