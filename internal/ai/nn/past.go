package nn

import (
	"math"

	"github.com/doudizhu/doudizhu/engine"
)

// PastTurn is a play or a pass that was made earlier in the game.
type PastTurn struct {
	Seat int
	play engine.Play
	// before has no hands, and since is what the seat has played from then on.
	before State
	since  engine.Counts
}

// PastTurns returns the turns of the card play so far, in order. It leaves out shuttles, which have no action.
func PastTurns(view *engine.View) []PastTurn {
	now := stateSeenIn(view)
	state := Opening(view.Rules, [engine.MaxSeats]engine.Counts{}, view.Landlord, view.Rules.Count(view.Kitty))
	state.cards.BombLimit = now.cards.BombLimit
	var turns []PastTurn
	for _, move := range view.Moves {
		if move.Action != engine.ActionPlay && state.history.top.IsPass() {
			continue
		}
		if move.Play.Type != engine.Shuttle {
			since := now.history.seats[move.Seat].played - state.history.seats[move.Seat].played
			turns = append(turns, PastTurn{move.Seat, move.Play, state, since})
		}
		// One card to spare keeps the game from ending.
		state.cards.Hands[move.Seat] = move.Play.Counts + 1
		state = state.After(move.Play)
		state.cards.Hands[move.Seat] = 0
	}
	return turns
}

// Probabilities returns the policy's probability of the turn for each hand that its seat may
// hold now, and how many times the network ran. Of a play's kickers it follows the likeliest order.
// It is 0 for a hand that could have made the same reading with fewer wild cards.
func (t *PastTurn) Probabilities(hands []engine.Counts) (probabilities []float64, runs int) {
	states := make([]State, len(hands))
	probabilities = make([]float64, len(hands))
	for i, hand := range hands {
		states[i], probabilities[i] = t.before, 1
		states[i].cards.Hands[t.Seat] = hand + t.since
	}
	towardsPlay := func(state int, branches []branch, outputs *layer) step {
		next := step{t.play, true}
		var all, right, most float64
		for _, branch := range branches {
			odds := math.Exp(float64(outputs[branch.action]))
			if all += odds; branch.to.leadsTo(t.play) {
				if right += odds; odds >= most {
					next, most = branch.to, odds
				}
			}
		}
		probabilities[state] *= right / all
		return next
	}
	return probabilities, walk(states, towardsPlay, func(state int, play engine.Play) bool {
		if play != t.play {
			probabilities[state] = 0
		}
		return false
	})
}
