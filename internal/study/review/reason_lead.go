package review

import (
	"cmp"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// longPlay is the fewest cards in a play that seldom finds one of its shape to answer.
const longPlay = 4

// wrongLead names what speaks for the best lead and not for the one made.
func (h *holding) wrongLead() *wire.FaultReason {
	return cmp.Or(h.riskyLead(), h.missedFeed(), h.missedBomb(), h.gaveUpLead(), h.ledTooHigh(), h.tooLow(wire.LedTooLow),
		h.shortLead(), h.morePlays(), h.noWayBack(), h.weakerShape(), h.keptLowCards())
}

// waysOut counts the unseen plays with which a seat would go out on a lead, bombs aside.
func (h *holding) waysOut(seat int, lead engine.Play) int {
	if lead.Type == engine.Bomb || h.view.Seats[seat].CardsLeft != int(lead.Size) {
		return 0
	}
	return len(h.unseenAnswers(lead))
}

func (h *holding) riskyLead() *wire.FaultReason {
	offersWayOut := func(lead engine.Play) (offers bool) {
		for seat := range h.view.Seats {
			offers = offers || h.opposes(seat) && h.waysOut(seat, lead) > 0
		}
		return offers
	}
	if made := h.made.Play; offersWayOut(made) && !offersWayOut(h.best.Play) {
		return because(wire.RiskyLead, "cards", made, "left", made.Size, "best", h.best.Play)
	}
	return nil
}

func (h *holding) missedFeed() *wire.FaultReason {
	made, best := h.made.Play, h.best.Play
	for seat := range h.view.Seats {
		if seat != h.view.Seat && !h.opposes(seat) && best.Size <= 2 && h.waysOut(seat, best) > h.waysOut(seat, made) {
			return because(wire.MissedFeed, "cards", made, "left", best.Size, "best", best)
		}
	}
	return nil
}

func (h *holding) gaveUpLead() *wire.FaultReason {
	made, best := h.made.Play, h.best.Play
	if beaters := h.beaters(made); made.Type != engine.Bomb && len(beaters) > 0 && len(h.beaters(best)) == 0 {
		return because(wire.GaveUpLead, "cards", made, "best", best, "beater", beaters[0].Body())
	}
	return nil
}

// ledTooHigh needs the lead to be of the best one's shape, or else of high cards.
func (h *holding) ledTooHigh() *wire.FaultReason {
	made, best := h.made.Play, h.best.Play
	if h.spendsWildCards() {
		return nil
	}
	if made.Rank > best.Rank && h.keeps(h.best, made.Body()) && h.keeps(h.made, best.Body()) && (made.Beats(best) || made.Rank >= engine.King) {
		return because(wire.LedTooHigh, "cards", made, "best", best)
	}
	return nil
}

func (h *holding) shortLead() *wire.FaultReason {
	made, best := h.made.Play, h.best.Play
	if best.Size >= longPlay && best.Size > made.Size && best.Type != engine.Bomb && h.keeps(h.made, best.Body()) && !h.spendsWildCards() {
		return because(wire.ShortLead, "cards", made, "kind", best.Kind(), "best", best)
	}
	return nil
}

// noWayBack looks in the shortest split of what each lead leaves for a higher play of its shape.
func (h *holding) noWayBack() *wire.FaultReason {
	made, best := h.made.Play, h.best.Play
	if made.Type == engine.Bomb || len(h.answersIn(h.cards-made.Counts, made)) > 0 || len(h.beaters(made)) == 0 {
		return nil
	}
	for _, back := range slices.Backward(h.planner.Split(h.cards-best.Counts, h.bombsLeft)) {
		if back.Type == best.Type && back.Beats(best) {
			return because(wire.NoWayBack, "cards", made, "best", best, "back", back)
		}
	}
	return nil
}

// weakerShape needs the hand to hold the top of the best lead's shape, and not of the other's.
func (h *holding) weakerShape() *wire.FaultReason {
	topAfter := func(lead engine.Play) engine.Play {
		plays := append([]engine.Play{lead}, h.answersIn(h.cards-lead.Counts, lead)...)
		return plays[len(plays)-1]
	}
	made, best := h.made.Play, h.best.Play
	beaters, back := h.beaters(topAfter(made)), topAfter(best)
	if made.Type != engine.Bomb && len(beaters) > 0 && back != best && len(h.beaters(back)) == 0 {
		return because(wire.WeakerShape, "cards", made, "beater", beaters[0].Body(), "best", best, "back", back.Body())
	}
	return nil
}

// keptLowCards needs the best lead to be a loose single or pair, up to a ten.
func (h *holding) keptLowCards() *wire.FaultReason {
	made, best := h.made.Play, h.best.Play
	if best.Size <= 2 && best.Rank <= engine.Ten && (best.Rank < made.Rank || made.Size > 2) && h.keeps(h.made, best.Counts) &&
		!h.spendsWildCards() && h.playsWith(best.Counts) == h.playsWith(0) {
		return because(wire.KeptLowCards, "cards", made, "best", best)
	}
	return nil
}
