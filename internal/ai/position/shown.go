package position

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// openHand gives a farmer's view the cards that the landlord has shown, in place of those that were made up.
func openHand(view *engine.View, shown engine.Selection) error {
	rules := view.Rules
	cards, err := rules.FromPack(shown)
	switch {
	case err != nil:
		return phrase.Of(err).InField("shown")
	case !cards.Empty() && !*rules.Options().Showing:
		return phrase.Refuse(engine.ErrBadSetup, "showing_is_off").At("shown")
	case view.Landlord == engine.NoSeat || view.Landlord == view.Seat:
		if !cards.Empty() {
			return phrase.Refuse(engine.ErrBadSetup, "shown_is_for_farmers").At("shown")
		}
		return nil
	}
	landlord := &view.Seats[view.Landlord]
	if cards.Empty() && !landlord.Shown {
		return nil
	}
	held := rules.Take(view.Unseen(), rules.Count(cards))
	switch {
	case cards.Len() != landlord.CardsLeft:
		return phrase.Refuse(engine.ErrBadSetup, "shown_count", "needs", landlord.CardsLeft, "has", cards.Len()).At("shown")
	case held.Len() < cards.Len() || !rules.Count(held.Union(landlord.Played)).Contains(rules.Count(view.Kitty)):
		return phrase.Refuse(engine.ErrBadCards, "shown_impossible").At("shown")
	case !landlord.Shown:
		view.Doublings++
	}
	landlord.Shown, landlord.Hand = true, held
	return nil
}
