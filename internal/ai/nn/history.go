package nn

import "github.com/doudizhu/doudizhu/engine"

// history is what the networks remember of the card play so far. Every seat
// knows all of it.
type history struct {
	seats    [engine.MaxSeats]seatHistory
	landlord int
	// kitty is what the landlord must still hold of wholeKitty. Both are empty unless that was shown.
	kitty, wholeKitty engine.Counts
	// shown is the landlord's hand, if it was shown. The networks have no input for it.
	shown engine.Counts
	// top is the last play, made by topSeat, even if everybody has passed on it.
	top     engine.Play
	topSeat int
	bombs   int // that double by the default rules, each counted once whatever its grade
}

type seatHistory struct {
	played    engine.Counts
	cardsLeft int
	last      [2]turn // the latest first
	// declined is the number of ranks from the lowest single, and the lowest
	// pair, of the other side that the seat passed on.
	declined [2]uint8
}

type turn struct {
	cards  engine.Counts
	passed bool
}

func newHistory(rules engine.Rules, landlord int, kitty engine.Counts) history {
	h := history{landlord: landlord, topSeat: landlord}
	if rules.Options().Kitty == engine.KittyShown {
		h.kitty, h.wholeKitty = kitty, kitty
	}
	for seat := range rules.Seats() {
		h.seats[seat].cardsLeft = rules.HandSize()
	}
	h.seats[landlord].cardsLeft = rules.MaxHandSize()
	return h
}

func historyOf(view *engine.View) history {
	h := newHistory(view.Rules, view.Landlord, view.Rules.Count(view.Kitty))
	for _, move := range view.Moves {
		// Before the first play come the bidding, the doubling and a show.
		if move.Action == engine.ActionPlay || !h.top.IsPass() {
			h.record(view.Rules, move.Seat, move.Play)
		}
	}
	h.shown = view.Rules.Count(view.Seats[view.Landlord].Hand)
	return h
}

// record notes a pass, a play, or the part of a play that has been chosen.
func (h *history) record(rules engine.Rules, seat int, play engine.Play) {
	own := &h.seats[seat]
	own.last = [2]turn{{play.Counts, play.IsPass()}, own.last[0]}
	if play.IsPass() {
		if opposed := seat == h.landlord || h.topSeat == h.landlord; opposed && h.top.Type <= engine.Pairs && h.top.Chain == 1 {
			declined := &own.declined[h.top.Type-engine.Singles]
			*declined = max(*declined, uint8(engine.NumRanks-h.top.Rank))
		}
		return
	}
	own.played += play.Counts
	own.cardsLeft -= play.Counts.Len()
	h.top, h.topSeat = play, seat
	if play.Type == engine.Bomb && modelFor(rules).defaults.Doubles(play) {
		h.bombs++
	}
	if seat == h.landlord {
		if h.shown != 0 {
			h.shown -= play.Counts
		}
		for rank := range engine.Rank(engine.NumRanks) {
			h.kitty -= engine.CountsOf(rank, min(h.kitty.Of(rank), play.Counts.Of(rank)))
		}
	}
}
