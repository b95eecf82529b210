package review

import (
	"cmp"
	"math"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/search"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// because leaves the sentence for [putInto], so that one stored review serves every language.
func because(code wire.FaultCode, params ...any) *wire.FaultReason {
	return &wire.FaultReason{Code: code, Params: phrase.ParamsOf(params...)}
}

func putInto(language phrase.Language, moves ...wire.ReviewedMove) {
	for _, move := range moves {
		if reason := move.Reason; reason != nil {
			reason.Text = phrase.Phrase{Reason: phrase.Reason(reason.Code), Params: reason.Params}.In(language)
		}
	}
}

func (v *verdict) explainStake() {
	code := wire.Underbid
	switch {
	case v.made.Action == engine.ActionDouble:
		code = wire.RashDouble
	case v.best.Action == engine.ActionDouble:
		code = wire.MissedDouble
	case v.made.Bid > v.best.Bid:
		code = wire.Overbid
	}
	v.Reason = because(code, "action", v.best.Action, "bid", v.best.Bid, "points", *v.ScoreLoss)
}

// explainPlay gives a fault the first reason that holds of it and not of the best
// move. open is the position before it.
func (v *verdict) explainPlay(open engine.Position) {
	v.Reason = cmp.Or(v.missedFinish(), v.letOut(open), v.missedProof(), v.rashBomb(), faultInHand(v.view, v.made, v.best), v.asPlayedOut())
}

// isAboutTheStake reports whether doublings make up most of the cost.
func (v *verdict) isAboutTheStake() bool { return 2**v.Loss < *v.Cost }

// missedProof names what the move gave up on more of the sampled deals: doublings, or the win.
func (v *verdict) missedProof() *wire.FaultReason {
	if v.sureTimes == 0 {
		return nil
	}
	lost, wonLess := 0, 0
	for _, outcome := range v.afterMade {
		if outcome.Win == 0 {
			lost++
		} else if outcome.Score < v.sureTimes {
			wonLess++
		}
	}
	if wonLess > lost {
		return because(wire.MissedDoubling, "best", v.best.Play, "times", math.Floor(10*v.sureTimes)/10)
	}
	return because(wire.MissedSureWin, "best", v.best.Play)
}

func (v *verdict) rashBomb() *wire.FaultReason {
	made, rules, chance := v.made.Play, v.view.Rules, search.Mean(v.afterMade).Win
	raises := search.StakeOf(v.view, v.Seat).Grows(rules.Doublings(made))
	if raises && !rules.Doubles(v.best.Play) && chance < 0.5 && v.isAboutTheStake() {
		return because(wire.RashBomb, "kind", made.Kind(), "cards", made, "percent", percent(chance))
	}
	return nil
}

// asPlayedOut is the reason of a fault that has no other: what the sampled deals showed.
func (v *verdict) asPlayedOut() *wire.FaultReason {
	if v.isAboutTheStake() {
		return because(wire.ScoresLess, "best", v.best.Play.Reading(), "points", *v.ScoreLoss)
	}
	return because(wire.WinsLess, "best", v.best.Play.Reading(), "percent", percent(*v.Loss))
}

func percent(share float64) int { return int(math.Round(100 * share)) }

func (v *verdict) missedFinish() *wire.FaultReason {
	// With wild cards, the move made may be another reading of the whole hand.
	if hand := v.view.Rules.Count(v.view.Hand); v.best.Play.Counts == hand && v.made.Play.Counts != hand {
		return because(wire.MissedFinish, "cards", v.best.Play)
	}
	return nil
}

func finishing(plays []engine.Play, hand engine.Counts) (engine.Play, bool) {
	for _, play := range plays {
		if play.Counts == hand {
			return play, true
		}
	}
	return engine.Play{}, false
}

// letOut must hold of the real cards, to be true, and of enough sampled deals to
// account for a fault, so as not to be hindsight.
func (v *verdict) letOut(cards engine.Position) *wire.FaultReason {
	wayOut, letsOut := wayOutAfter(cards, v.made.Play)
	if _, anyway := wayOutAfter(cards, v.best.Play); anyway || !letsOut {
		return nil
	}
	if v.shareLetOut(v.made.Play)-v.shareLetOut(v.best.Play) < inaccuracyFrom {
		return nil
	}
	code := wire.LetLandlordOut
	if cards.Turn == cards.Landlord {
		code = wire.LetFarmerOut
	}
	return because(code, "cards", wayOut, "best", v.best.Play.Reading())
}

func (v *verdict) shareLetOut(play engine.Play) float64 {
	count := 0
	for i := range v.deals {
		if _, ok := wayOutAfter(v.deals[i].Cards(), play); ok {
			count++
		}
	}
	return float64(count) / float64(len(v.deals))
}

// wayOutAfter returns an opponent's last play, if it can follow play before anybody
// on the mover's side has a choice.
func wayOutAfter(cards engine.Position, play engine.Play) (engine.Play, bool) {
	landlordMoved := cards.Turn == cards.Landlord
	for over := cards.Do(play); !over; over = cards.Do(engine.Play{}) {
		plays, opposes := cards.AppendPlays(nil), (cards.Turn == cards.Landlord) != landlordMoved
		if last, ok := finishing(plays, cards.Hands[cards.Turn]); ok && opposes {
			return last, true
		}
		if cards.ToBeat.IsPass() || !opposes && len(plays) > 1 {
			break
		}
	}
	return engine.Play{}, false
}
