package replay

import (
	"cmp"

	"github.com/doudizhu/doudizhu/engine"
)

// shuffledDeal deals from the seed, and holds the cards and the wild rank that were given against it.
func (d *draft) shuffledDeal(record *Record, wildRank *engine.Rank) (Deal, error) {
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
		hand.Selection = rules.Settle(hand.Selection, given.selections(rules)...)
		if hand.names(rules, deal.Hands[seat].Union(deal.Kitty)) && seat == valueOr(given.Landlord, seat) {
			d.landlord = cmp.Or(d.landlord, &seat)
		} else if !hand.names(rules, deal.Hands[seat]) {
			return Deal{}, onLine(hand.line, fault("deal", "seed_gives_other_hand",
				"deal", number, "seat", d.seating.call(seat, who{}, d.knownLandlord()), "dealt", exactCards(rules, deal.Hands[seat].Indices())))
		}
	}
	given.Kitty.Selection = rules.Settle(given.Kitty.Selection, given.selections(rules)...)
	if given.Kitty.Len() > 0 && !given.Kitty.names(rules, deal.Kitty) {
		return Deal{}, onLine(given.Kitty.line, fault("deal", "seed_gives_other_kitty",
			"deal", number, "dealt", exactCards(rules, deal.Kitty.Indices())))
	}
	written := DealOf(deal, number)
	written.FirstBidder, written.Landlord, written.Bid = valueOr(given.FirstBidder, deal.FirstBidder), given.Landlord, given.Bid
	written.WildRank = cmp.Or(wildRank, deal.WildRank)
	return written, written.verify(DealOf(deal, number))
}

func (c draftCards) names(rules engine.Rules, cards engine.CardSet) bool {
	named, err := rules.FromHand(cards, c.Selection)
	return err == nil && named == cards
}
