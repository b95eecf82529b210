package bot

import "github.com/doudizhu/doudizhu/engine"

// handScale measures a hand before the play, and says what strength each stake needs.
type handScale struct {
	// Bonuses for what helps more than the hand's burden shows.
	perCard [engine.NumRanks]int
	perBomb int

	bid              [engine.MaxBid]int
	double, redouble int
}

// scaleByDecks is fitted to games of easy against itself. A bid of 1 takes
// roughly the best third of hands, so that few games are passed out.
var scaleByDecks = [...]handScale{
	1: {
		perCard: [...]int{engine.Ace: 45, engine.Two: 70, engine.SmallJoker: 165, engine.BigJoker: 260},
		perBomb: 30, bid: [...]int{140, 260, 400}, double: 310, redouble: 600,
	},
	2: {perBomb: 70, bid: [...]int{110, 240, 400}, double: 240, redouble: 770},
}

func (o *outlook) scale() *handScale { return &scaleByDecks[o.view.Rules.Decks()] }

func (o *outlook) strength() int {
	strength := o.scale().perBomb*min(o.bombsIn(o.hand), o.bombsLeft) - o.burdenAfter(engine.Play{})
	for rank, bonus := range o.scale().perCard {
		strength += bonus * o.hand.Of(engine.Rank(rank))
	}
	return strength
}

// bidWorth returns the highest bid that the hand is worth, or 0.
func (o *outlook) bidWorth() int {
	strength, worth := o.strength(), 0
	for _, needed := range o.scale().bid {
		if strength >= needed {
			worth++
		}
	}
	return worth
}

// worthRaising reports whether the hand is strong enough for the least that the
// seat can now bid, or for a double.
func (o *outlook) worthRaising() bool {
	switch {
	case o.view.Phase == engine.PhaseBidding:
		return o.bidWorth() > o.view.Bid
	case o.view.Seat == o.view.Landlord:
		return o.strength() >= o.scale().redouble
	}
	return o.strength() >= o.scale().double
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
