package review

import (
	"cmp"
	"fmt"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
)

func because(code ReasonCode, format string, args ...any) *Reason {
	return &Reason{code, fmt.Sprintf(format, args...)}
}

// named puts a move into a sentence.
func named(move engine.Move) string {
	if move.Action == engine.ActionPass {
		return "a pass"
	}
	return move.String()
}

func (v *verdict) explainStake() {
	if !v.isFault() {
		return
	}
	code, what := Underbid, "The hand is worth more than this"
	switch {
	case v.made.Action == engine.ActionDouble:
		code, what = RashDouble, "The hand is too weak to double"
	case v.best.Action == engine.ActionDouble:
		code, what = MissedDouble, "The hand is strong enough to double"
	case v.made.Bid > v.best.Bid:
		code, what = Overbid, "The bid is more than the hand is worth"
	}
	v.Reason = because(code, "%s: %q scores about %.1f points more.", what, v.best, *v.ScoreLoss)
}

// explainPlay gives a fault the first reason that holds of it and not of the best
// move. open is the position before it.
func (v *verdict) explainPlay(open nn.Position) {
	if !v.isFault() {
		return
	}
	v.Reason = cmp.Or(v.missedFinish(), v.letOut(open.Cards()), v.beatPartner(), harmToHand(v.view, v.made, v.best), v.missedAnswer())
}

func (v *verdict) missedFinish() *Reason {
	if last, ok := finishing(v.view.AppendPlays(nil), v.view.Rules.Count(v.view.Hand)); ok {
		return because(MissedFinish, "Playing %s would have emptied the hand and won.", last)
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
func (v *verdict) letOut(cards engine.Position) *Reason {
	wayOut, letsOut := wayOutAfter(cards, v.made.Play)
	if _, anyway := wayOutAfter(cards, v.best.Play); anyway || !letsOut {
		return nil
	}
	if v.shareLetOut(v.made.Play)-v.shareLetOut(v.best.Play) < inaccuracyFrom {
		return nil
	}
	code, who := LetLandlordOut, "the landlord"
	if cards.Turn == cards.Landlord {
		code, who = LetFarmerOut, "a farmer"
	}
	return because(code, "It lets %s go out with %s, which %s does not.", who, wayOut, named(v.best))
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

func (v *verdict) beatPartner() *Reason {
	if v.answersPartner() && v.best.Play.IsPass() {
		return because(BeatPartner, "It beats a partner's %s, which was better left standing.", v.view.ToBeat)
	}
	return nil
}

func (v *verdict) missedAnswer() *Reason {
	if v.made.Play.IsPass() && !v.answersPartner() {
		return because(MissedAnswer, "It leaves an opponent's %s standing, though %s beats it.", v.view.ToBeat, v.best)
	}
	return nil
}
