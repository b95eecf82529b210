package engine

import (
	"fmt"

	"github.com/doudizhu/doudizhu/internal/phrase"
)

// Deal is the cards as dealt, and who starts.
type Deal struct {
	Hands       []CardSet // in seat order, without the kitty
	Kitty       CardSet
	FirstBidder int
	// A Bid above 0 skips the bidding: Landlord takes the kitty at that bid.
	Landlord, Bid int
	// WildRank is set in a game with wild cards, and in no other.
	WildRank *Rank
}

// Setup is all that a game starts from: its rules, and either a seed or a deal.
type Setup struct {
	Rules Rules
	Seed  string
	// Entropy is what the seats added to the seed, in seat order; "" for none.
	Entropy []string
	// Deal is played in place of a shuffle. It is never dealt again.
	Deal *Deal
	// A Bid above 0 skips the bidding of a seed's first deal: Landlord takes the kitty
	// at that bid. A set Deal has these two fields itself.
	Landlord, Bid int
}

// Check fails with [ErrBadSetup] or [ErrBadCards] if no game can start from s.
func (s Setup) Check() error {
	switch {
	case s.Rules == Rules{}:
		return refuse(ErrBadSetup, "no_rules")
	case s.Deal != nil && s.Seed != "":
		return refuse(ErrBadSetup, "seed_and_deal").At("deal")
	case s.Deal != nil && s.Bid != 0:
		return refuse(ErrBadSetup, "landlord_needs_seed").At("landlord")
	case s.Deal != nil:
		return s.Deal.check(s.Rules)
	case s.Landlord < 0 || s.Landlord >= s.Rules.Seats():
		return refuse(ErrBadSetup, "deal_landlord", "most", s.Rules.Seats()-1, "given", s.Landlord).At("landlord")
	case s.Bid < 0 || s.Bid > MaxBid:
		return refuse(ErrBadSetup, "deal_bid", "given", s.Bid).At("bid")
	}
	for _, entropy := range s.Entropy {
		if err := CheckEntropy(entropy); entropy != "" && err != nil {
			return err
		}
	}
	return CheckSeed(s.Seed)
}

func (d *Deal) check(rules Rules) error {
	seats := rules.Seats()
	if len(d.Hands) != seats {
		return refuse(ErrBadSetup, "deal_hand_count", "rules", rules.name, "needs", seats, "has", len(d.Hands)).At("deal.hands")
	}
	dealt := d.Kitty
	for seat, hand := range d.Hands {
		if hand.Len() != rules.HandSize() {
			return refuse(ErrBadSetup, "deal_hand_size", "seat", seat, "needs", rules.handSize, "has", hand.Len()).At(fmt.Sprint("deal.hands.", seat))
		}
		dealt = dealt.Union(hand)
	}
	switch {
	case d.Kitty.Len() != rules.KittySize():
		return refuse(ErrBadSetup, "deal_kitty_size", "needs", rules.kittySize, "has", d.Kitty.Len()).At("deal.kitty")
	case dealt != rules.Pack():
		return refuse(ErrBadCards, "deal_lacks_card", "card", rules.Pack().Without(dealt).lowest()).At("deal")
	case d.FirstBidder < 0 || d.FirstBidder >= seats:
		return refuse(ErrBadSetup, "deal_first_bidder", "most", seats-1, "given", d.FirstBidder).At("deal.first_bidder")
	case d.Landlord < 0 || d.Landlord >= seats:
		return refuse(ErrBadSetup, "deal_landlord", "most", seats-1, "given", d.Landlord).At("deal.landlord")
	case d.Bid < 0 || d.Bid > MaxBid:
		return refuse(ErrBadSetup, "deal_bid", "given", d.Bid).At("deal.bid")
	case d.WildRank == nil && rules.wild:
		return refuse(ErrBadSetup, "wild_rank_missing").At("deal.wild_rank")
	case d.WildRank != nil:
		if _, err := rules.WithWildRank(*d.WildRank); err != nil {
			return phrase.Of(err).At("deal.wild_rank")
		}
	}
	return nil
}
