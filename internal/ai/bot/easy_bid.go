package bot

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

func (o *outlook) scale() *tuning.HandScale { return &tuning.For(o.view.Rules).Scale }

func (o *outlook) strength() int {
	bonuses := &o.scale().Dealt
	if _, known := o.view.Rules.WildRank(); known {
		bonuses = &o.scale().TurnedUp
	}
	strength := bonuses.PerBomb*min(o.bombsIn(o.hand), o.bombsLeft) + bonuses.PerWild*o.view.Rules.WildsIn(o.hand) - o.burdenAfter(engine.Play{})
	for rank, bonus := range bonuses.PerCard {
		cards := o.hand.Of(engine.Rank(rank))
		strength += bonus*cards + bonuses.PerTriple*oneIf(cards == 3)
	}
	return strength
}

// bidWorth returns the highest bid that the hand is worth, or 0.
func (o *outlook) bidWorth() int {
	strength, worth := o.strength(), 0
	for _, needed := range o.scale().Bid {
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
		return o.strength() >= o.scale().Redouble
	}
	return o.strength() >= o.scale().Double
}

// easyStake doubles or bids what the hand is worth. Under grab bidding the bid stays at 1,
// so a call takes a hand worth 1 and a grab one worth 2.
func easyStake(view *engine.View) engine.Move {
	outlook := newOutlook(view)
	switch {
	case !outlook.worthRaising():
		return engine.Move{Seat: view.Seat, Action: engine.ActionPass}
	case view.Phase == engine.PhaseDoubling:
		return engine.Move{Seat: view.Seat, Action: engine.ActionDouble}
	case view.Rules.Options().Bidding == engine.BiddingGrab:
		return engine.Move{Seat: view.Seat, Action: engine.ActionBid, Bid: 1}
	}
	return engine.Move{Seat: view.Seat, Action: engine.ActionBid, Bid: outlook.bidWorth()}
}
