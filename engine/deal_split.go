package engine

import "slices"

// HandWithKitty returns the first of a deal's hands that has as many cards as a
// landlord's, or [NoSeat].
func (r Rules) HandWithKitty(hands []Selection) int {
	return slices.IndexFunc(hands, func(hand Selection) bool { return r.Settle(hand).Len() == r.MaxHandSize() })
}

// SplitDeal is [Rules.SplitPack] for the hands and the kitty of a deal, and leaves their sizes
// to [Setup.Check]. The [Rules.HandWithKitty] gives the kitty back, or its lowest cards if none is
// named; it fails with [ErrBadSetup] unless the kitty is then whole, and in that hand.
func (r Rules) SplitDeal(hands []Selection, kitty Selection) (Deal, error) {
	landlord := r.HandWithKitty(hands)
	if landlord == NoSeat {
		sets, err := r.SplitPack(append(slices.Clip(hands), kitty)...)
		if err != nil {
			return Deal{}, err
		}
		return Deal{Hands: sets[:len(hands)], Kitty: sets[len(hands)]}, nil
	}
	sets, err := r.SplitPack(hands...)
	if err != nil {
		return Deal{}, err
	}
	if kitty = r.Settle(kitty, hands...); kitty.Len() != 0 && kitty.Len() != r.KittySize() {
		return Deal{}, refuse(ErrBadSetup, "kitty_size", "needs", r.KittySize(), "has", kitty.Len())
	}
	deal := Deal{Hands: sets}
	if deal.Kitty, err = r.FromHand(sets[landlord], kitty); err != nil {
		return Deal{}, refuse(ErrBadSetup, "kitty_not_in_hand", "has", r.MaxHandSize())
	}
	if deal.Kitty.Empty() {
		deal.Kitty = SetOf(slices.Collect(sets[landlord].All())[:r.KittySize()]...)
	}
	sets[landlord] = sets[landlord].Without(deal.Kitty)
	return deal, nil
}
