package nn

import (
	"math"

	"github.com/doudizhu/doudizhu/engine"
)

// Players plays states on with the policy's best play at every seat. It remembers each choice
// by what its seat could see, which many deals share. It is not safe for concurrent use.
type Players struct {
	// Runs counts the runs of the player network.
	Runs       int
	remembered map[State]choice
}

// choice is a play that was not forced.
type choice struct {
	play engine.Play
	// settled is whether its seat was all but sure who will win.
	settled bool
}

// settledLogit is that of a chance of 99%.
const settledLogit = 4.6

// PlayOn moves each state on until its game is over or settled, or that many plays were not forced.
func (p *Players) PlayOn(states []State, choices int) {
	if p.remembered == nil {
		p.remembered = map[State]choice{}
	}
	type progress struct {
		made           int
		asked, settled bool // in the play that is under way
	}
	games := make([]progress, len(states))
	choose := func(i int, branches []branch, outputs *layer) step {
		games[i].asked, games[i].settled = true, math.Abs(float64(outputs[playerValue+1])) > settledLogit
		return likeliest(branches, outputs)
	}
	p.Runs += walk(states, choose, func(i int, play engine.Play) bool {
		state, game := &states[i], &games[i]
		next, chosen := choice{play, game.settled}, game.asked
		if game.asked = false; chosen {
			p.remembered[state.seenByMover()] = next
		}
		for {
			if *state = state.After(next.play); chosen {
				game.made++
			}
			if next.settled || game.made == choices || state.Over() {
				return false
			}
			if next, chosen = p.remembered[state.seenByMover()]; !chosen {
				return true
			}
		}
	})
}

// Line returns what the policy plays at every seat, from the state to the end of the game.
func Line(state State) (plays []engine.Play) {
	states := []State{state}
	choose := func(_ int, branches []branch, outputs *layer) step { return likeliest(branches, outputs) }
	walk(states, choose, func(_ int, play engine.Play) bool {
		plays, states[0] = append(plays, play), states[0].After(play)
		return !states[0].Over()
	})
	return plays
}

func likeliest(branches []branch, outputs *layer) step {
	best := &branches[0]
	for i := range branches {
		if outputs[branches[i].action] > outputs[best.action] {
			best = &branches[i]
		}
	}
	return best.to
}
