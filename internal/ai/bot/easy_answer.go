package bot

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

const (
	// answerWorth is how much burden it takes on to beat an opponent. It is worth
	// more by urgency divided by the cards that the opponent has left.
	answerWorth = 100
	urgency     = 500
	// A hand this light is worth a bomb to get the lead. With wild cards it must be
	// lighter, since the bomb is often beaten.
	bombAtBurden, wildBombAtBurden = 0, -150
	// shedUpTo is the highest rank that it sheds on a partner's play.
	shedUpTo = engine.King
)

// answer chooses among the plays that beat the table, none of which empties the
// hand, or passes.
func (o *outlook) answer(plays []engine.Play) engine.Play {
	ordinary := playsWhere(plays, isOrdinary)
	if o.partnerHoldsTable() {
		return o.answerPartner(ordinary)
	}
	if sure := o.winningAnswer(ordinary); !sure.IsPass() {
		return sure
	}
	cardsLeft := o.view.Seats[o.view.ToBeat.Seat].CardsLeft
	cheapest := lowestBy(ordinary, o.burdenAfter)
	switch {
	case cheapest.IsPass():
	case o.letsOpponentOut(cheapest) && !o.feedsPartner(cheapest):
		return lowestBy(ordinary, highFirst)
	case o.cost(cheapest) <= answerWorth+urgency/cardsLeft:
		return cheapest
	}
	bomb := lowestBy(playsWhere(plays, isBomb), o.burdenAfter)
	switch {
	case !bomb.IsPass() && o.bombMatters(bomb, cardsLeft):
		return bomb
	case cardsLeft <= nearlyOut:
		return cheapest
	}
	return engine.Play{}
}

// bombMatters reports whether the opponent on the table is about to win, or this
// hand is if it gets the lead.
func (o *outlook) bombMatters(bomb engine.Play, opponentsCards int) bool {
	light := bombAtBurden
	if o.view.Rules.Wild() {
		light = wildBombAtBurden
	}
	return opponentsCards <= tuning.For(o.view.Rules).BombAtCards ||
		o.burdenAfter(bomb) <= light || o.runsOut(o.splitAfter(bomb))
}

// answerPartner beats a partner only to go out, to block the landlord, or to
// shed a low play that the landlord would otherwise answer cheaply.
func (o *outlook) answerPartner(ordinary []engine.Play) engine.Play {
	if sure := o.winningAnswer(ordinary); !sure.IsPass() {
		return sure
	}
	table := o.view.ToBeat
	if len(ordinary) == 0 || !o.landlordMayAnswer() {
		return engine.Play{}
	}
	if o.letsOpponentOut(table.Play) {
		highest := lowestBy(ordinary, highFirst)
		size := highest.Size
		if !o.letsOpponentOut(highest) || size <= nearlyOut && o.higher[size][highest.Rank] < o.higher[size][table.Play.Rank] {
			return highest
		}
		return engine.Play{}
	}
	if o.view.Seats[table.Seat].CardsLeft <= nearlyOut {
		return engine.Play{}
	}
	loose := playsWhere(ordinary, func(play engine.Play) bool {
		return play.Size <= 2 && play.Rank <= shedUpTo && o.view.Rules.WildsIn(play.Counts) == 0 && o.cost(play) < 0
	})
	return lowestBy(loose, o.burdenAfter)
}

// winningAnswer returns a play that takes the lead with a hand that then runs
// out, or a pass if there is none.
func (o *outlook) winningAnswer(plays []engine.Play) engine.Play {
	return lowestBy(playsWhere(plays, func(play engine.Play) bool {
		return !o.mayBeBeaten(play) && o.runsOut(o.splitAfter(play))
	}), o.burdenAfter)
}

// cost returns how much heavier play leaves the hand than a pass does.
func (o *outlook) cost(play engine.Play) int {
	return o.burdenAfter(play) - o.burdenAfter(engine.Play{})
}

// landlordMayAnswer reports whether the landlord has a turn before the play on
// the table wins the lead.
func (o *outlook) landlordMayAnswer() bool {
	for seat := o.view.Seat; seat != o.view.ToBeat.Seat; seat = o.seatAfter(seat) {
		if seat == o.view.Landlord {
			return true
		}
	}
	return false
}
