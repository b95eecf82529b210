package replay

import (
	"cmp"
	"errors"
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
	WildRank    *int         `json:"wild_rank"`
}

// draftCards is cards as they were named, and on which line.
type draftCards struct {
	engine.Selection
	line int
}

func (d *draft) deal(record *Record, rules engine.Rules) (Deal, error) {
	given := &d.Deal
	if isText := d.lines != nil; isText && d.Rules == "" && len(given.Hands) == 0 && d.Seed == nil && len(d.Moves) == 0 {
		return Deal{}, fault("deal", "headers_without_game")
	}
	if len(given.Hands) != rules.Seats() && (d.Seed == nil || len(given.Hands) > 0) {
		first := d.seating.first
		return Deal{}, onLine(given.lastLine(), fault("deal", "record_hand_count",
			"rules", rules.Name(), "needs", rules.Seats(), "least", first, "most", first+rules.Seats()-1, "has", len(given.Hands)))
	}
	hasBid := slices.ContainsFunc(d.Moves, func(move draftMove) bool { return move.Action == engine.ActionBid })
	given.Landlord = cmp.Or(given.Landlord, d.impliedLandlord(rules, hasBid))
	if given.Landlord != nil {
		if hasBid {
			return Deal{}, fault("deal", "landlord_and_bidding")
		}
		given.Bid = new(valueOr(given.Bid, 1))
	}
	wildRank, err := given.wildRank(rules)
	if err != nil {
		return Deal{}, err
	}
	if d.Seed != nil {
		return d.shuffledDeal(record, wildRank)
	}
	deal, err := d.cards(rules)
	if err != nil {
		return Deal{}, err
	}
	deal.WildRank = wildRank
	written := DealOf(deal, valueOr(given.Number, 0))
	written.FirstBidder, written.Landlord, written.Bid = valueOr(given.FirstBidder, 0), given.Landlord, given.Bid

	switch {
	case given.Landlord != nil, len(d.Moves) == 0:
	case d.Moves[0].needsLandlord() && !hasBid:
		return Deal{}, onLine(d.Moves[0].line, fault("deal", "no_landlord"))
	case given.FirstBidder == nil:
		written.FirstBidder = valueOr(d.Moves[0].Seat, 0)
	}
	return written, nil
}

// impliedLandlord returns the landlord of a game without bidding whose deal names none: the
// seat that is called so, that holds the kitty, or that leads.
func (d *draft) impliedLandlord(rules engine.Rules, hasBid bool) *int {
	holder := rules.HandWithKitty(d.Deal.selections(rules))
	switch {
	case d.landlord != nil && (!hasBid || d.Deal.Bid != nil):
		return d.landlord
	case hasBid || len(d.Moves) == 0 || !d.Moves[0].needsLandlord():
		return nil
	case holder != engine.NoSeat:
		return &holder
	}
	return d.Moves[0].Seat
}

// selections returns the hands, and then the kitty unless a hand includes it.
func (d *draftDeal) selections(rules engine.Rules) (piles []engine.Selection) {
	for _, hand := range d.Hands {
		piles = append(piles, hand.Selection)
	}
	if rules.HandWithKitty(piles) == engine.NoSeat {
		piles = append(piles, d.Kitty.Selection)
	}
	return piles
}

func (d *draftDeal) lastLine() (line int) {
	for _, hand := range d.Hands {
		line = max(line, hand.line)
	}
	return line
}

// cards shares out the pack. A kitty that is left out is what remains of it, or else
// the lowest cards of the hand that includes it.
func (d *draft) cards(rules engine.Rules) (engine.Deal, error) {
	given := &d.Deal
	hands := given.selections(rules)[:len(given.Hands)]
	holder := rules.HandWithKitty(hands) // a landlord's hand is often noted after the kitty is taken
	for seat, hand := range hands {
		if size := rules.Settle(hand).Len(); size != rules.HandSize() && (seat != holder || seat != valueOr(given.Landlord, seat)) {
			return engine.Deal{}, d.handSizeFault(rules, seat, size)
		}
	}
	deal, err := rules.SplitDeal(hands, given.Kitty.Selection)
	if errors.Is(err, engine.ErrBadCards) {
		return engine.Deal{}, onLine(d.lineOfSurplus(rules), blame("deal", err))
	} else if err != nil {
		return engine.Deal{}, onLine(given.Kitty.line, blame("deal", err))
	}
	switch size := rules.Settle(given.Kitty.Selection).Len(); {
	case size != 0 && size != rules.KittySize():
		return engine.Deal{}, onLine(given.Kitty.line, fault("deal", "kitty_size", "needs", rules.KittySize(), "has", size))
	case size == 0 && holder != engine.NoSeat:
		d.warn(given.Hands[holder].line, refuse("kitty_assumed", "cards", rules.Count(deal.Kitty)))
	}
	if holder != engine.NoSeat {
		d.landlord = cmp.Or(d.landlord, &holder)
	}
	deal.Kitty = rules.Pack()
	for _, hand := range deal.Hands {
		deal.Kitty = deal.Kitty.Without(hand)
	}
	return deal, nil
}

func (d *draft) handSizeFault(rules engine.Rules, seat, size int) error {
	numbered := d.seating
	numbered.movesFrom = 0
	return onLine(d.Deal.Hands[seat].line, fault("deal", "record_hand_size",
		"seat", numbered.call(seat, who{}, d.knownLandlord()), "needs", rules.HandSize(), "has", size))
}
