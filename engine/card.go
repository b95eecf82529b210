package engine

// Card is a card's index in the pack: 0–53 with one deck, 0–107 with two.
// Higher indices have higher ranks. [Rules.RankOf] and [Rules.SuitOf] read it.
type Card int

// Rank is what decides a card's strength, from [Three] up to [BigJoker].
type Rank uint8

// The ranks, lowest first.
const (
	Three Rank = iota
	Four
	Five
	Six
	Seven
	Eight
	Nine
	Ten
	Jack
	Queen
	King
	Ace
	Two
	SmallJoker
	BigJoker
)

// NumRanks is the number of ranks, both jokers included.
const NumRanks = 15

const rankLetters = "3456789TJQKA2BR"

// String returns the rank's letter in 3456789TJQKA2BR.
func (r Rank) String() string {
	if r >= NumRanks {
		return "?"
	}
	return rankLetters[r : r+1]
}

// Suit tells cards of one rank apart. It never decides a play.
type Suit uint8

// The suits, in index order. Jokers have NoSuit.
const (
	Hearts Suit = iota
	Diamonds
	Spades
	Clubs
	NoSuit
)

// String returns the suit's sign, or "" for [NoSuit].
func (s Suit) String() string {
	if s >= NoSuit {
		return ""
	}
	return [...]string{"♥", "♦", "♠", "♣"}[s]
}

// RankOf returns the rank of a card of this game's pack.
func (r Rules) RankOf(card Card) Rank {
	inOneDeck := int(card) / r.Decks()
	if inOneDeck >= 52 {
		return SmallJoker + Rank(inOneDeck-52)
	}
	return Rank(inOneDeck / 4)
}

// SuitOf returns the suit of a card of this game's pack.
func (r Rules) SuitOf(card Card) Suit {
	inOneDeck := int(card) / r.Decks()
	if inOneDeck >= 52 {
		return NoSuit
	}
	return Suit(inOneDeck % 4)
}

// CardText names one card exactly, as [ParseCards] reads it: ♥3, or ♥3' for
// the second deck's copy.
func (r Rules) CardText(card Card) string {
	text := r.SuitOf(card).String() + r.RankOf(card).String()
	if int(card)%r.Decks() == 1 {
		text += "'"
	}
	return text
}

// Pack returns every card of the game.
func (r Rules) Pack() CardSet { return cardRange(0, 54*r.Decks()) }

// Count returns how many cards of each rank the set holds. The cards must be
// of this game's pack.
func (r Rules) Count(cards CardSet) Counts {
	var counts Counts
	for card := range cards.All() {
		counts += CountsOf(r.RankOf(card), 1)
	}
	return counts
}

// Take returns the lowest cards of hand that have the wanted ranks, or as many
// of them as it holds.
func (r Rules) Take(hand CardSet, wanted Counts) CardSet {
	var taken CardSet
	for card := range hand.All() {
		if rank := r.RankOf(card); wanted.Of(rank) > 0 {
			wanted -= CountsOf(rank, 1)
			taken = taken.With(card)
		}
	}
	return taken
}

// cardsOf returns the pack's cards of one rank, and of one suit unless that is
// NoSuit.
func (r Rules) cardsOf(rank Rank, suit Suit) CardSet {
	decks := r.Decks()
	switch {
	case rank >= SmallJoker:
		return cardRange((52+int(rank-SmallJoker))*decks, decks)
	case suit == NoSuit:
		return cardRange(4*int(rank)*decks, 4*decks)
	default:
		return cardRange((4*int(rank)+int(suit))*decks, decks)
	}
}
