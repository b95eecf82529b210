package review

import (
	"cmp"
	"math"

	"github.com/doudizhu/doudizhu/engine"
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
	v.Reason = cmp.Or(v.missedFinish(), v.letOut(open), v.beatPartner(), harmToHand(v.view, v.made, v.best), v.missedAnswer(),
		because(wire.WinsLess, "best", v.best.Play.Counts, "percent", int(math.Round(100*v.lost))))
}

func (v *verdict) missedFinish() *wire.FaultReason {
	if last, ok := finishing(v.view.AppendPlays(nil), v.view.Rules.Count(v.view.Hand)); ok {
		return because(wire.MissedFinish, "cards", last)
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
	return because(code, "cards", wayOut, "best", v.best.Play.Counts)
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

func (v *verdict) answersPartner() bool {
	view := v.view
	return !view.ToBeat.Play.IsPass() && view.Seat != view.Landlord && view.ToBeat.Seat != view.Landlord
}

func (v *verdict) beatPartner() *wire.FaultReason {
	if v.answersPartner() && v.best.Play.IsPass() {
		return because(wire.BeatPartner, "against", v.view.ToBeat)
	}
	return nil
}

func (v *verdict) missedAnswer() *wire.FaultReason {
	if v.made.Play.IsPass() && !v.answersPartner() {
		return because(wire.MissedAnswer, "against", v.view.ToBeat, "best", v.best)
	}
	return nil
}
