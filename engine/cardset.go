package engine

import (
	"fmt"
	"iter"
	"math/bits"
)

// CardSet is a set of cards. It is a comparable value, and always yields its
// cards sorted. The zero value is empty.
type CardSet struct{ low, high uint64 }

// SetOf returns the set of the given cards. It does not check them; for input,
// use [Indices] and [Rules.FromPack].
func SetOf(cards ...Card) CardSet {
	var set CardSet
	for _, card := range cards {
		set = set.With(card)
	}
	return set
}

func cardRange(first, length int) CardSet {
	below := func(n int) CardSet {
		if n < 64 {
			return CardSet{low: 1<<n - 1}
		}
		return CardSet{^uint64(0), 1<<(n-64) - 1}
	}
	return below(first + length).Without(below(first))
}

// With returns the set with one more card.
func (s CardSet) With(card Card) CardSet {
	// A shift by 64 or more gives 0, so each word ignores the other's cards.
	return CardSet{s.low | 1<<uint(card), s.high | 1<<uint(card-64)}
}

// Union returns the cards that are in either set.
func (s CardSet) Union(other CardSet) CardSet {
	return CardSet{s.low | other.low, s.high | other.high}
}

// Intersect returns the cards that are in both sets.
func (s CardSet) Intersect(other CardSet) CardSet {
	return CardSet{s.low & other.low, s.high & other.high}
}

// Without returns the cards that are not in other.
func (s CardSet) Without(other CardSet) CardSet {
	return CardSet{s.low &^ other.low, s.high &^ other.high}
}

// Has reports whether the set holds the card.
func (s CardSet) Has(card Card) bool { return !s.Intersect(CardSet{}.With(card)).Empty() }

// Contains reports whether the set holds every card of other.
func (s CardSet) Contains(other CardSet) bool { return other.Without(s).Empty() }

// Empty reports whether the set has no cards.
func (s CardSet) Empty() bool { return s == CardSet{} }

// Len returns the number of cards.
func (s CardSet) Len() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// All yields the cards in ascending order.
func (s CardSet) All() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for half, word := range [...]uint64{s.low, s.high} {
			for ; word != 0; word &= word - 1 {
				if !yield(Card(64*half + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Indices returns the cards in ascending order. The result is never nil.
func (s CardSet) Indices() []int {
	indices := make([]int, 0, s.Len())
	for card := range s.All() {
		indices = append(indices, int(card))
	}
	return indices
}

// String lists the indices, such as [0 5 9].
func (s CardSet) String() string { return fmt.Sprint(s.Indices()) }

// lowest returns the first card of a set that is not empty.
func (s CardSet) lowest() Card {
	if s.low != 0 {
		return Card(bits.TrailingZeros64(s.low))
	}
	return Card(64 + bits.TrailingZeros64(s.high))
}
