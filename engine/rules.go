package engine

import "strings"

// MaxSeats is the number of seats in the largest game.
const MaxSeats = 4

// NoSeat stands where no seat is meant: the turn of a finished game, the
// landlord before the bidding ends, or a spectator.
const NoSeat = -1

// Rules is one game with its house rules. It is a comparable value; get one
// from [TwoDeck], [OneDeck] or [NewRules].
type Rules struct {
	name                              string
	decks, seats, handSize, kittySize uint8
	singleKickers                     bool

	grab, doubling, hiddenKitty         bool
	distinctKickers, consecutiveKickers bool
	springDoubles, bombLimit            bool
	smallestDoublingBomb                uint8

	neverRedeals, jokerKickers bool
	shuttleWings               uint8 // the kickers for each four of a shuttle; 0 if there are no shuttles

	wild, clumped, showing, capped bool
	maxDoublings                   uint8
	banned                         uint8 // a bit for each of kindsWithKickers
	wildCards                      uint8 // the wild rank + 1; 0 while it is not known
}

// TwoDeck returns the game for four seats, with the default options.
func TwoDeck() Rules {
	return Rules{
		name: "two-deck", decks: 2, seats: 4, handSize: 25, kittySize: 8,
		springDoubles: true, smallestDoublingBomb: 6,
	}
}

// OneDeck returns the classic game for three seats, with the default options.
func OneDeck() Rules {
	return Rules{
		name: "one-deck", decks: 1, seats: 3, handSize: 17, kittySize: 3, singleKickers: true,
		springDoubles: true, smallestDoublingBomb: 4,
	}
}

// Games returns every game with its default options, the default game first.
func Games() []Rules { return []Rules{TwoDeck(), OneDeck()} }

// NewRules returns the named game under the given options. An empty name means
// the default game. Letter case and outer spaces are ignored. It fails with
// [ErrBadSetup], naming the option at fault.
func NewRules(name string, options Options) (Rules, error) {
	folded := fold(name)
	for _, rules := range Games() {
		if folded == rules.name || folded == "" {
			return rules.With(options)
		}
	}
	return Rules{}, refuse(ErrBadSetup, "unknown_rules", "given", name).At("rules")
}

func fold(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

// Name returns "two-deck" or "one-deck".
func (r Rules) Name() string { return r.name }

// Decks returns the number of decks in the pack.
func (r Rules) Decks() int { return int(r.decks) }

// Seats returns the number of players.
func (r Rules) Seats() int { return int(r.seats) }

// HandSize returns the number of cards dealt to each seat.
func (r Rules) HandSize() int { return int(r.handSize) }

// KittySize returns the number of cards that the landlord takes.
func (r Rules) KittySize() int { return int(r.kittySize) }

// MaxHandSize returns the size of the landlord's hand, which no play exceeds.
func (r Rules) MaxHandSize() int { return int(r.handSize + r.kittySize) }

// PackCounts returns how many cards of each rank the pack has.
func (r Rules) PackCounts() Counts {
	return (allRanks &^ jokerRanks).times(4*r.Decks()) + jokerRanks.times(r.Decks())
}

// AttachesSingles reports whether the game has the plays that one deck adds: triples
// with single cards, and four of a kind with two singles or two pairs.
func (r Rules) AttachesSingles() bool { return r.singleKickers }

// Rocket returns the play of all the pack's jokers.
func (r Rules) Rocket() Play {
	return Play{Counts: jokerRanks.times(int(r.decks)), Type: Bomb, Rank: BigJoker, Chain: 1, Size: 2 * r.decks}
}

// Doubles reports whether making the play doubles the score.
func (r Rules) Doubles(play Play) bool {
	return play.Type == Bomb && (play.IsRocket() || play.Size >= r.smallestDoublingBomb)
}

// Doublings returns how many times making the play doubles the score. In a wild game,
// that is twice for any bomb but a soft one.
func (r Rules) Doublings(play Play) int {
	switch {
	case !r.Doubles(play):
		return 0
	case r.wild && play.wild.grade != soft:
		return 2
	}
	return 1
}

// Clumped reports whether the pack is hardly shuffled.
func (r Rules) Clumped() bool { return r.clumped }
