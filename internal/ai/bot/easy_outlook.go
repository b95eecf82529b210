package bot

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
)

// nearlyOut is the most cards with which a seat is fed by its partners and
// blocked by its opponents.
const nearlyOut = 2

// outlook is what one seat can tell from its view. Both easy and [Explain] reason from it.
type outlook struct {
	view *engine.View
	hand engine.Counts
	// The cards that opponents and partners may hold: the unseen ones, unless a hand is shown.
	opponents, partners engine.Counts
	bombsLeft           int // how many more it may play, or arrange.AnyBombs
	// higher[w][r] is how many sets of w equal cards above rank r the opponents may hold.
	higher  [4][engine.NumRanks]int
	planner *arrange.Planner
}

func newOutlook(view *engine.View) *outlook {
	unseen := view.Rules.Count(view.Unseen())
	o := &outlook{view: view, hand: view.Rules.Count(view.Hand), opponents: unseen, partners: unseen, bombsLeft: arrange.AnyBombs}
	if o.seesLandlord() {
		o.opponents = view.Rules.Count(view.Seats[view.Landlord].Hand)
		o.partners -= o.opponents
	}
	if own := view.Seats[view.Seat]; own.BombLimit > 0 {
		o.bombsLeft = own.BombLimit - own.BombsPlayed
	}
	for width := 1; width < len(o.higher); width++ {
		o.higher[width] = setsAbove(view.Rules, o.opponents, width)
	}
	return o
}

// seesLandlord reports whether the seat is a farmer, and the landlord has shown.
func (o *outlook) seesLandlord() bool {
	landlord := o.view.Landlord
	return landlord != engine.NoSeat && landlord != o.view.Seat && o.view.Seats[landlord].Shown
}

func (o *outlook) isPartner(seat int) bool {
	return seat != o.view.Seat && seat != o.view.Landlord && o.view.Seat != o.view.Landlord
}

func (o *outlook) isOpponent(seat int) bool { return seat != o.view.Seat && !o.isPartner(seat) }

func (o *outlook) seatAfter(seat int) int { return (seat + 1) % len(o.view.Seats) }

func (o *outlook) partnerHoldsTable() bool {
	return !o.view.ToBeat.Play.IsPass() && o.isPartner(o.view.ToBeat.Seat)
}

// opponentHolds reports whether some opponent has from fewest to most cards.
func (o *outlook) opponentHolds(fewest, most int) bool {
	for seat, state := range o.view.Seats {
		if o.isOpponent(seat) && state.CardsLeft >= fewest && state.CardsLeft <= most {
			return true
		}
	}
	return false
}

// mayBeBeaten reports whether an opponent could hold a higher play of the same
// shape or, if play is a bomb, a stronger bomb.
func (o *outlook) mayBeBeaten(play engine.Play) bool {
	return slices.ContainsFunc(o.view.Rules.AppendPlays(make([]engine.Play, 0, 32), o.opponents, play), func(answer engine.Play) bool {
		return answer.Type == play.Type && o.opponentHolds(int(answer.Size), o.view.Rules.MaxHandSize())
	})
}

// letsOpponentOut reports whether an opponent who is nearly out, or has shown, could go out on play.
func (o *outlook) letsOpponentOut(play engine.Play) bool {
	size := int(play.Size)
	return (size <= nearlyOut || o.seesLandlord()) && o.opponentHolds(size, size) && o.mayBeBeaten(play)
}

// feedsPartner reports whether a partner who is nearly out could go out on play
// before an opponent could.
func (o *outlook) feedsPartner(play engine.Play) bool {
	size := int(play.Size)
	if size > nearlyOut || setsAbove(o.view.Rules, o.partners, size)[play.Rank] == 0 {
		return false
	}
	for seat := o.seatAfter(o.view.Seat); seat != o.view.Seat; seat = o.seatAfter(seat) {
		if o.view.Seats[seat].CardsLeft == size {
			return o.isPartner(seat)
		}
	}
	return false
}

// bombsAfter returns how many more bombs the seat may play once it has made play.
func (o *outlook) bombsAfter(play engine.Play) int {
	if play.Type == engine.Bomb && o.bombsLeft != arrange.AnyBombs {
		return o.bombsLeft - 1
	}
	return o.bombsLeft
}

// bombsIn counts the most bombs that the cards make at once, but only one for each rank.
func (o *outlook) bombsIn(cards engine.Counts) int {
	rules := o.view.Rules
	// Four wild cards are either a bomb themselves or part of soft ones.
	return wholeBombsIn(rules, cards) + max(0, softBombsIn(rules, cards)-rules.WildsIn(cards)/4)
}
