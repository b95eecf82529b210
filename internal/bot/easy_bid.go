package bot

import "github.com/doudizhu/doudizhu/engine"

// burdenLimits are the heaviest hands that still do each thing.
type burdenLimits struct {
	bid              [engine.MaxBid]int
	double, redouble int
}

// limitsByDecks is fitted to how often easy wins against itself.
var limitsByDecks = [...]burdenLimits{
	1: {bid: [...]int{200, 100, 0}, double: 0, redouble: 0},
	2: {bid: [...]int{0, -100, -200}, double: -300, redouble: -600},
}

// bidWorth returns the highest bid that the hand is worth, or 0.
func (o *outlook) bidWorth() int {
	burden, worth := o.burdenAfter(engine.Play{}), 0
	for _, limit := range limitsByDecks[o.view.Rules.Decks()].bid {
		if burden <= limit {
			worth++
		}
	}
	return worth
}

// worthRaising reports whether the hand is strong enough for the least that the
// seat can now bid, or for a double.
func (o *outlook) worthRaising() bool {
	limits := limitsByDecks[o.view.Rules.Decks()]
	switch {
	case o.view.Phase == engine.PhaseBidding:
		return o.bidWorth() > o.view.Bid
	case o.view.Seat == o.view.Landlord:
		return o.burdenAfter(engine.Play{}) <= limits.redouble
	}
	return o.burdenAfter(engine.Play{}) <= limits.double
}

// easyBid bids what the hand is worth. Under grab bidding the bid stays at 1,
// so a call takes a hand worth 1 and a grab one worth 2.
func easyBid(view *engine.View) engine.Move {
	outlook := newOutlook(view)
	switch {
	case !outlook.worthRaising():
		return engine.Move{Seat: view.Seat, Action: engine.ActionPass}
	case view.Rules.Options().Bidding == engine.BiddingGrab:
		return engine.Move{Seat: view.Seat, Action: engine.ActionBid, Bid: 1}
	}
	return engine.Move{Seat: view.Seat, Action: engine.ActionBid, Bid: outlook.bidWorth()}
}

func easyDouble(view *engine.View) engine.Move {
	if newOutlook(view).worthRaising() {
		return engine.Move{Seat: view.Seat, Action: engine.ActionDouble}
	}
	return engine.Move{Seat: view.Seat, Action: engine.ActionPass}
}
