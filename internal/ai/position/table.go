package position

import (
	"cmp"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// table builds a deal that fits what is known.
type table struct {
	Known
	first     int // the first move of the deal being played
	firstPlay int // the first move after the bidding, the doubling and a show
	landlord  int

	deal   engine.Deal
	pool   engine.CardSet         // the cards that have no place yet
	played map[int]engine.CardSet // the other seats' plays, by move
}

func newTable(known Known) *table {
	t := &table{Known: known, pool: known.Rules.Pack(), played: map[int]engine.CardSet{}}
	seats := known.Rules.Seats()
	t.deal = engine.Deal{Hands: make([]engine.CardSet, seats), FirstBidder: known.FirstBidder}
	if known.Landlord != nil {
		t.deal.Landlord, t.deal.Bid = *known.Landlord, cmp.Or(known.Bid, 1)
		return t
	}
	// Deals that everybody passed have no bearing on this one.
	mostRedeals := 2
	if known.Rules.Options().AllPass == engine.AllPassFirstBidder {
		mostRedeals = 0
	}
	speaks := func(move Move) bool { return move.Action != engine.ActionPass }
	for t.first < mostRedeals*seats && t.first+seats < len(t.Moves) && !slices.ContainsFunc(t.Moves[t.first:][:seats], speaks) {
		t.first += seats
	}
	if len(t.Moves) > 0 && t.Moves[t.first].Seat != nil {
		if seat := *t.Moves[t.first].Seat; seat >= 0 && seat < seats {
			t.deal.FirstBidder = seat
		}
	}
	return t
}

// settle reads every card as the writer spells those that share the pack: the hand and the others' plays.
func (t *table) settle() {
	apart := []engine.Selection{t.Hand}
	for seq := t.firstPlay; seq < len(t.Moves); seq++ {
		if t.seatOf(seq) != t.Seat {
			apart = append(apart, t.Moves[seq].Cards)
		}
	}
	t.Hand, t.Kitty, t.Moves = t.Rules.Settle(t.Hand, apart...), t.Rules.Settle(t.Kitty, apart...), slices.Clone(t.Moves)
	for seq := range t.Moves {
		t.Moves[seq].Cards = t.Rules.Settle(t.Moves[seq].Cards, apart...)
	}
}

func (t *table) seatOf(seq int) int { return (t.landlord + seq - t.firstPlay) % t.Rules.Seats() }

func (t *table) dealOwnCards() error {
	rules, isLandlord := t.Rules, t.Seat == t.landlord
	hand, err := rules.FromPack(t.Hand)
	if err != nil {
		return phrase.Of(err).InField("hand")
	}
	kitty, err := rules.FromPack(t.Kitty)
	if err != nil {
		return phrase.Of(err).InField("kitty")
	}
	switch {
	case isLandlord && hand.Len() == rules.MaxHandSize() && kitty.Empty():
		kitty = lowest(hand, rules.KittySize())
	case isLandlord && hand.Len() == rules.MaxHandSize():
		if kitty, err = rules.FromHand(hand, t.Kitty); err != nil {
			return phrase.Of(err).InField("kitty")
		}
	case hand.Len() != rules.HandSize():
		return phrase.Refuse(engine.ErrBadSetup, "hand_not_as_dealt", "needs", rules.HandSize(), "has", hand.Len()).At("hand")
	case isLandlord && kitty.Empty():
		return phrase.Refuse(engine.ErrBadSetup, "kitty_missing", "needs", rules.MaxHandSize()).At("kitty")
	default:
		sets, err := rules.SplitPack(t.Hand, t.Kitty)
		if err != nil {
			return phrase.Of(err).Within("in_hand_and_kitty").At("kitty")
		}
		hand, kitty = sets[0], sets[1]
	}
	t.deal.Hands[t.Seat], t.deal.Kitty = hand.Without(kitty), kitty
	t.pool = t.pool.Without(hand).Without(kitty)
	return nil
}

// dealPlayedCards gives the other seats the cards that they played. It returns
// how many moves are possible, and why the next one is not.
func (t *table) dealPlayedCards() (possible int, err error) {
	named, kittyLeft := []engine.Selection{t.Hand}, t.deal.Kitty
	for seq := t.firstPlay; seq < len(t.Moves); seq++ {
		move, seat := t.Moves[seq], t.seatOf(seq)
		if move.Action != engine.ActionPlay || seat == t.Seat {
			continue
		}
		cards, err := t.Rules.FromPack(move.Cards)
		if err != nil {
			return seq, err
		}
		named = append(named, move.Cards)
		if _, err := t.Rules.SplitPack(named...); err != nil {
			return seq, phrase.Of(err).Within("with_earlier_plays")
		}
		wanted, room := t.Rules.Count(cards), t.Rules.HandSize()
		var fromKitty engine.CardSet
		if seat == t.landlord {
			// The kitty goes first, or the view would say that the landlord still holds it.
			fromKitty = t.Rules.Take(kittyLeft, wanted)
			room += t.Rules.KittySize() - t.deal.Kitty.Len()
		}
		fromPool := t.Rules.Take(t.pool, wanted-t.Rules.Count(fromKitty))
		hand := t.deal.Hands[seat].Union(fromPool)
		switch {
		case fromPool.Len()+fromKitty.Len() < cards.Len():
			return seq, phrase.Refuse(engine.ErrNotInHand, "cards_in_kitty", "seat", seat, "cards", wanted, "kitty", t.Rules.Count(t.deal.Kitty))
		case hand.Len() > room:
			return seq, phrase.Refuse(engine.ErrNotInHand, "more_than_dealt", "seat", seat, "cards", wanted)
		}
		t.deal.Hands[seat], t.played[seq] = hand, fromPool.Union(fromKitty)
		t.pool, kittyLeft = t.pool.Without(fromPool), kittyLeft.Without(fromKitty)
	}
	return len(t.Moves), nil
}

// dealTheRest fills the hands, and then the kitty, from the pool.
func (t *table) dealTheRest() *engine.Deal {
	for seat, hand := range t.deal.Hands {
		hand = hand.Union(lowest(t.pool, t.Rules.HandSize()-hand.Len()))
		t.deal.Hands[seat], t.pool = lowest(hand, t.Rules.HandSize()), t.pool.Without(hand)
		t.deal.Kitty = t.deal.Kitty.Union(hand.Without(t.deal.Hands[seat]))
	}
	t.deal.Kitty = t.deal.Kitty.Union(t.pool)
	return &t.deal
}

func lowest(cards engine.CardSet, n int) (taken engine.CardSet) {
	for card := range cards.All() {
		if taken.Len() < n {
			taken = taken.With(card)
		}
	}
	return taken
}
