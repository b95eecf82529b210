package replay

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

type draftDeal struct {
	Number      *int         `json:"number"`
	Hands       []draftCards `json:"hands"`
	Kitty       draftCards   `json:"kitty"`
	FirstBidder *int         `json:"first_bidder"`
	Landlord    *int         `json:"landlord"`
	Bid         *int         `json:"bid"`
}

// draftCards is cards as they were named, and on which line.
type draftCards struct {
	engine.Selection
	line int
}

func (d *draft) deal(record *Record, rules engine.Rules) (Deal, error) {
	given := &d.Deal
	if len(given.Hands) != rules.Seats() && (d.Seed == nil || len(given.Hands) > 0) {
		return Deal{}, fault("deal", "record_hand_count",
			"rules", rules.Name(), "needs", rules.Seats(), "most", rules.Seats()-1, "has", len(given.Hands))
	}
	hasBid := slices.ContainsFunc(d.Moves, func(move draftMove) bool { return move.Action == engine.ActionBid })
	if given.Landlord != nil {
		if hasBid {
			return Deal{}, fault("deal", "landlord_and_bidding")
		}
		given.Bid = new(valueOr(given.Bid, 1))
	}
	if d.Seed != nil {
		return d.shuffledDeal(record)
	}
	deal, err := given.cards(rules)
	if err != nil {
		return Deal{}, err
	}
	written := DealOf(deal, valueOr(given.Number, 0))
	written.FirstBidder, written.Landlord, written.Bid = valueOr(given.FirstBidder, 0), given.Landlord, given.Bid

	switch {
	case given.Landlord != nil, len(d.Moves) == 0:
	case d.Moves[0].Action == engine.ActionPlay && !hasBid:
		return Deal{}, fault("deal", "no_landlord")
	case given.FirstBidder == nil:
		written.FirstBidder = valueOr(d.Moves[0].Seat, 0)
	}
	return written, nil
}

// cards shares out the pack. A kitty that is left out is what remains of it.
func (d *draftDeal) cards(rules engine.Rules) (engine.Deal, error) {
	var selections []engine.Selection
	withKitty := engine.NoSeat // a landlord's hand is often noted after the kitty is taken
	for seat, hand := range d.Hands {
		if seat == valueOr(d.Landlord, engine.NoSeat) && hand.Len() == rules.MaxHandSize() && d.Kitty.Len() > 0 {
			withKitty = seat
		} else if hand.Len() != rules.HandSize() {
			return engine.Deal{}, onLine(hand.line, fault("deal",
				"record_hand_size", "seat", seat, "needs", rules.HandSize(), "has", hand.Len()))
		}
		selections = append(selections, hand.Selection)
	}
	if withKitty == engine.NoSeat {
		selections = append(selections, d.Kitty.Selection)
	}
	sets, err := rules.SplitPack(selections...)
	if err != nil {
		return engine.Deal{}, blame("deal", err)
	}
	deal := engine.Deal{Hands: sets[:len(d.Hands)], Kitty: rules.Pack()}
	if withKitty != engine.NoSeat {
		kitty, err := rules.FromHand(deal.Hands[withKitty], d.Kitty.Selection)
		if err != nil {
			return engine.Deal{}, onLine(d.Kitty.line, fault("deal", "kitty_not_in_hand", "has", rules.MaxHandSize()))
		}
		deal.Hands[withKitty] = deal.Hands[withKitty].Without(kitty)
	}
	if size := d.Kitty.Len(); size != 0 && size != rules.KittySize() {
		return engine.Deal{}, onLine(d.Kitty.line, fault("deal", "kitty_size", "needs", rules.KittySize(), "has", size))
	}
	for _, hand := range deal.Hands {
		deal.Kitty = deal.Kitty.Without(hand)
	}
	return deal, nil
}

// shuffledDeal deals from the seed, and holds the cards that were given against it.
func (d *draft) shuffledDeal(record *Record) (Deal, error) {
	setup, err := record.Setup()
	if err != nil {
		return Deal{}, err
	}
	const lastDeal = 2
	rules, given, passes := setup.Rules, &d.Deal, 0
	redeals := given.Landlord == nil && rules.Options().AllPass != engine.AllPassFirstBidder
	for redeals && passes < len(d.Moves) && d.Moves[passes].Action == engine.ActionPass {
		passes++
	}
	number := valueOr(given.Number, min(passes/rules.Seats(), lastDeal))
	deal := rules.Shuffle(setup.Seed, setup.Entropy, number)

	for seat, hand := range given.Hands {
		if !hand.names(rules, deal.Hands[seat]) {
			return Deal{}, onLine(hand.line, fault("deal", "seed_gives_other_hand",
				"deal", number, "seat", seat, "dealt", exactCards(rules, deal.Hands[seat].Indices())))
		}
	}
	if given.Kitty.Len() > 0 && !given.Kitty.names(rules, deal.Kitty) {
		return Deal{}, onLine(given.Kitty.line, fault("deal", "seed_gives_other_kitty",
			"deal", number, "dealt", exactCards(rules, deal.Kitty.Indices())))
	}
	written := DealOf(deal, number)
	written.FirstBidder, written.Landlord, written.Bid = valueOr(given.FirstBidder, deal.FirstBidder), given.Landlord, given.Bid
	return written, written.verify(DealOf(deal, number))
}

func (c draftCards) names(rules engine.Rules, cards engine.CardSet) bool {
	named, err := rules.FromHand(cards, c.Selection)
	return err == nil && named == cards
}
