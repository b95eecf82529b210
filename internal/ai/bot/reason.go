package bot

import (
	"fmt"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// Reason is what speaks for a move: a stable code, and a sentence for the player.
type Reason struct{ Code, Text string }

// The codes of a [Reason]. Clients rely on them, so none may change its meaning.
const (
	// ReasonStrongHand is a bid or double that the hand is strong enough for.
	ReasonStrongHand = "strong_hand"
	// ReasonGamble is a bid or double beyond the hand's strength.
	ReasonGamble = "gamble"
	// ReasonWeakHand is a pass with a hand too weak to bid or double.
	ReasonWeakHand = "weak_hand"
	// ReasonCaution is a pass with a hand that could bid or double.
	ReasonCaution = "caution"

	// ReasonCannotBeat is a pass with no other legal move.
	ReasonCannotBeat = "cannot_beat"
	// ReasonLetPartner is a pass on a partner's play.
	ReasonLetPartner = "let_partner"
	// ReasonSaveBomb is a pass where every answer is a bomb or breaks one.
	ReasonSaveBomb = "save_bomb"
	// ReasonKeepShape is a pass where no answer leaves the hand fewer plays.
	ReasonKeepShape = "keep_shape"
	// ReasonHoldBack is any other pass.
	ReasonHoldBack = "hold_back"

	// ReasonGoOut is a play that empties the hand.
	ReasonGoOut = "go_out"
	// ReasonBomb is a bomb or the rocket.
	ReasonBomb = "bomb"
	// ReasonFeedPartner is a lead on which a partner with one or two cards may go out.
	ReasonFeedPartner = "feed_partner"
	// ReasonBlock is a play that hinders an opponent with one or two cards.
	ReasonBlock = "block"
	// ReasonTakeControl is a play that an opponent can beat only with a bomb.
	ReasonTakeControl = "take_control"
	// ReasonFewestPlays is a play that leaves the hand one play shorter.
	ReasonFewestPlays = "fewest_plays"
	// ReasonContest is any other answer to a play on the table.
	ReasonContest = "contest"
	// ReasonProbe is any other lead.
	ReasonProbe = "probe"
)

// Explain says what speaks for a legal move of the viewer, whoever chose it. The
// reason is true of the view, and does not claim that the move is the best.
func Explain(view *engine.View, move engine.Move) Reason {
	o := newOutlook(view)
	switch {
	case view.Phase != engine.PhasePlaying:
		return o.explainStake(move)
	case move.Action == engine.ActionPass:
		return o.explainPass()
	}
	return o.explainPlay(move.Play)
}

func (o *outlook) explainStake(move engine.Move) Reason {
	worth, kittyHint := o.worthRaising(), ""
	if move.Action == engine.ActionBid {
		worth, kittyHint = worth && o.bidWorth() >= move.Bid, " and counts on the kitty"
	}
	split := o.splitAfter(engine.Play{})
	highCards := o.hand.Of(engine.Two) + o.hand.Of(engine.SmallJoker) + o.hand.Of(engine.BigJoker)
	hand := fmt.Sprintf("Your hand makes %s, with %s and %s above the ace",
		counted(len(split), "play"), counted(len(playsWhere(split, isBomb)), "bomb"), counted(highCards, "card"))
	switch passes := move.Action == engine.ActionPass; {
	case passes && worth:
		return Reason{ReasonCaution, hand + ": strong, but a pass risks less."}
	case passes:
		return Reason{ReasonWeakHand, hand + ": too weak to raise the stake."}
	case worth:
		return Reason{ReasonStrongHand, hand + ": strong enough for this stake."}
	}
	return Reason{ReasonGamble, hand + ": this stake is a risk" + kittyHint + "."}
}

func (o *outlook) explainPass() Reason {
	answers := o.view.AppendPlays(nil)
	answers = answers[:len(answers)-1]
	table := o.view.ToBeat.Play
	switch {
	case len(answers) == 0:
		return Reason{ReasonCannotBeat, fmt.Sprintf("Nothing that you may play beats %s.", table)}
	case o.partnerHoldsTable():
		return Reason{ReasonLetPartner, fmt.Sprintf("Your partner played %s, so leave it standing.", table)}
	case !slices.ContainsFunc(answers, o.sparesBombs):
		return Reason{ReasonSaveBomb, fmt.Sprintf("Beating %s would cost a bomb, which a pass keeps for later.", table)}
	}
	playsAfter := o.playCounter()
	if playsAfter(lowestBy(answers, playsAfter)) >= playsAfter(engine.Play{}) {
		return Reason{ReasonKeepShape, "Every answer would break up a play that your hand needs."}
	}
	return Reason{ReasonHoldBack, fmt.Sprintf("You could beat %s, but a pass keeps those cards for later.", table)}
}

func (o *outlook) explainPlay(play engine.Play) Reason {
	leads := o.view.ToBeat.Play.IsPass()
	switch {
	case play.Counts == o.hand:
		return Reason{ReasonGoOut, "It empties your hand and wins the game."}
	case o.view.Rules.Doubles(play):
		return Reason{ReasonBomb, "It doubles the score, and " + whatBeats(play)}
	case isBomb(play):
		return Reason{ReasonBomb, "It fights for the lead, and " + whatBeats(play)}
	case leads && play.Rank < engine.Ace && o.feedsPartner(play):
		return Reason{ReasonFeedPartner, fmt.Sprintf("Your partner has %s left, and may go out on it.", counted(int(play.Size), "card"))}
	case o.opponentHolds(1, nearlyOut) && !o.letsOpponentOut(play) && !o.rocketMayGoOut():
		return Reason{ReasonBlock, "An opponent with one or two cards cannot go out on this."}
	case o.letsOpponentOut(play) && o.isHighestOfItsShape(play):
		return Reason{ReasonBlock, fmt.Sprintf("An opponent is nearly out, and this is your highest %s.", play.Kind())}
	case !o.mayBeBeaten(play):
		return Reason{ReasonTakeControl, "No opponent can beat it without a bomb."}
	}
	playsAfter := o.playCounter()
	left := playsAfter(play)
	rest := fmt.Sprintf("the rest of your hand takes %s.", counted(left, "play"))
	switch {
	case left < playsAfter(engine.Play{}):
		return Reason{ReasonFewestPlays, "It is part of a shortest way out: " + rest}
	case leads:
		return Reason{ReasonProbe, "It may draw out higher cards; " + rest}
	}
	return Reason{ReasonContest, "It splits your cards to fight for the lead; " + rest}
}
