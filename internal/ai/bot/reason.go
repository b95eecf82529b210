package bot

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/search"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// Explain says what speaks for a legal move of the viewer, whoever chose it. The
// reason is true of the view, and does not claim that the move is the best.
func Explain(view *engine.View, move engine.Move) phrase.Phrase {
	o := newOutlook(view)
	switch {
	case view.Phase != engine.PhasePlaying:
		return o.explainStake(move)
	case move.Action == engine.ActionPass:
		return o.explainPass()
	case move.Action == engine.ActionShow:
		_, proven := provenWin(view)
		return phrase.New("show", "proven", proven)
	}
	return o.explainPlay(move.Play)
}

func (o *outlook) explainStake(move engine.Move) phrase.Phrase {
	bids, passes := move.Action == engine.ActionBid, move.Action == engine.ActionPass
	reason := phrase.Reason("gamble")
	switch worth := o.worthRaising() && (!bids || o.bidWorth() >= move.Bid); {
	case passes && worth:
		reason = "caution"
	case passes:
		reason = "weak_hand"
	case worth:
		reason = "strong_hand"
	}
	split := o.splitAfter(engine.Play{})
	highCards := o.hand.Of(engine.Two) + o.hand.Of(engine.SmallJoker) + o.hand.Of(engine.BigJoker)
	return phrase.New(reason, "plays", len(split), "bombs", len(playsWhere(split, isBomb)), "high_cards", highCards, "bids", bids)
}

func (o *outlook) explainPass() phrase.Phrase {
	answers, table := everyPlay(o.view), o.view.ToBeat.Play
	switch {
	case len(answers) == 0:
		return phrase.New("cannot_beat", "against", table)
	case o.partnerHoldsTable():
		return phrase.New("let_partner", "against", table)
	case !slices.ContainsFunc(answers, o.sparesBombs):
		return phrase.New("save_bomb", "against", table)
	}
	playsAfter := o.playCounter()
	if playsAfter(lowestBy(answers, playsAfter)) >= playsAfter(engine.Play{}) {
		return phrase.New("keep_shape")
	}
	return phrase.New("hold_back", "against", table)
}

func (o *outlook) explainPlay(play engine.Play) phrase.Phrase {
	leads := o.view.ToBeat.Play.IsPass()
	switch {
	case play.Counts == o.hand:
		return phrase.New("go_out")
	case isBomb(play):
		doubles := search.StakeOf(o.view, o.view.Seat).Grows(o.view.Rules.Doublings(play))
		return phrase.New("bomb", "doubles", doubles, "rocket", play.IsRocket())
	case leads && play.Rank < engine.Ace && o.feedsPartner(play):
		return phrase.New("feed_partner", "size", play.Size)
	case o.opponentHolds(1, nearlyOut) && !o.letsOpponentOut(play) && !o.rocketMayGoOut():
		return phrase.New("block", "highest", false, "kind", play.Kind())
	case play.Size <= nearlyOut && o.letsOpponentOut(play) && o.isHighestOfItsShape(play):
		return phrase.New("block", "highest", true, "kind", play.Kind())
	case !o.mayBeBeaten(play):
		return phrase.New("take_control")
	}
	playsAfter := o.playCounter()
	switch left := playsAfter(play); {
	case left < playsAfter(engine.Play{}):
		return phrase.New("fewest_plays", "plays", left)
	case leads:
		return phrase.New("probe", "plays", left)
	default:
		return phrase.New("contest", "plays", left)
	}
}
