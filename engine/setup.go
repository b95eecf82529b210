package engine

// Deal is the cards as dealt, and who starts.
type Deal struct {
	Hands       []CardSet // in seat order, without the kitty
	Kitty       CardSet
	FirstBidder int
	// A Bid above 0 skips the bidding: Landlord takes the kitty at that bid.
	Landlord, Bid int
}

// Setup is all that a game starts from: its rules, and either a seed or a deal.
type Setup struct {
	Rules Rules
	Seed  string
	// Entropy is what the seats added to the seed, in seat order; "" for none.
	Entropy []string
	// Deal is played in place of a shuffle. If all pass it, the game ends.
	Deal *Deal
}

// Check fails with [ErrBadSetup] or [ErrBadCards] if no game can start from s.
func (s Setup) Check() error {
	switch {
	case s.Rules == Rules{}:
		return refuse(ErrBadSetup, "the setup has no rules")
	case s.Deal != nil && s.Seed != "":
		return refuse(ErrBadSetup, "give a seed or a deal, not both")
	case s.Deal != nil:
		return s.Deal.check(s.Rules)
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
		return refuse(ErrBadSetup, "a %s deal needs %d hands, this has %d", rules.name, seats, len(d.Hands))
	}
	dealt := d.Kitty
	for seat, hand := range d.Hands {
		if hand.Len() != rules.HandSize() {
			return refuse(ErrBadSetup, "the deal's hand %d needs %d cards, it has %d", seat, rules.handSize, hand.Len())
		}
		dealt = dealt.Union(hand)
	}
	switch {
	case d.Kitty.Len() != rules.KittySize():
		return refuse(ErrBadSetup, "the deal's kitty needs %d cards, it has %d", rules.kittySize, d.Kitty.Len())
	case dealt != rules.Pack():
		return refuse(ErrBadCards, "a deal must hold each card once, and this lacks card %d", rules.Pack().Without(dealt).lowest())
	case d.FirstBidder < 0 || d.FirstBidder >= seats:
		return refuse(ErrBadSetup, "the deal's first_bidder must be a seat from 0 to %d, not %d", seats-1, d.FirstBidder)
	case d.Landlord < 0 || d.Landlord >= seats:
		return refuse(ErrBadSetup, "the deal's landlord must be a seat from 0 to %d, not %d", seats-1, d.Landlord)
	case d.Bid < 0 || d.Bid > MaxBid:
		return refuse(ErrBadSetup, "the deal's bid must be 1, 2 or 3, not %d", d.Bid)
	}
	return nil
}
