package nn

import "github.com/doudizhu/doudizhu/engine"

// BestPlays returns what [Decision.Best] would for the seat to move in each state,
// and how many times the network ran. No game may be over. The states must be of
// one game; many in one call cost less than one by one.
func BestPlays(states []State) (plays []engine.Play, runs int) {
	plays = make([]engine.Play, len(states))
	runs = walk(states, likeliestStep, func(state int, play engine.Play, _ bool) bool {
		plays[state] = play
		return false
	})
	return plays, runs
}

// PlayOn moves each state on by the policy's best plays, until that many were not
// forced or its game is over. It returns how many times the network ran.
func PlayOn(states []State, choices int) (runs int) {
	made := make([]int, len(states))
	return walk(states, likeliestStep, func(state int, play engine.Play, chosen bool) bool {
		states[state] = states[state].After(play)
		if chosen {
			made[state]++
		}
		return made[state] < choices && !states[state].Over()
	})
}

func likeliestStep(_ int, branches []branch, outputs *layer) step {
	best := &branches[0]
	for i := range branches {
		if outputs[branches[i].action] > outputs[best.action] {
			best = &branches[i]
		}
	}
	return best.to
}

// walker is a state on its way through a play.
type walker struct {
	state  int
	at     step
	chosen bool
}

// question is a walker's place in a batch, with its legal actions.
type question struct {
	walker
	branches []branch
}

// walk takes each state that is not over through a play, and returns how many times the
// player network ran. Wherever there is a choice, choose picks by its outputs. finish gets
// the play, and may change the state and ask for another.
func walk(
	states []State,
	choose func(state int, branches []branch, outputs *layer) step,
	finish func(state int, play engine.Play, chosen bool) (again bool),
) (runs int) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	var waiting []walker
	for i := range states {
		if !states[i].Over() {
			waiting = append(waiting, walker{state: i})
		}
	}
	for len(waiting) > 0 {
		model, count := modelFor(states[0].cards.Rules), 0
		for len(waiting) > 0 && count < batchSize {
			next, asked := &waiting[len(waiting)-1], &w.questions[count]
			if !next.at.done() {
				w.plays = states[next.state].knownPlays(w.plays)
				next.at, asked.branches = model.actions.nextChoice(next.at, w.plays, asked.branches)
			}
			if !next.at.done() {
				asked.walker = *next
				states[next.state].writePlayerInputs(&w.vector, next.at)
				model.player().start(w, count)
				count++
			} else if finish(next.state, next.at.play, next.chosen) {
				*next = walker{state: next.state}
				continue
			}
			waiting = waiting[:len(waiting)-1]
		}
		outputs := model.player().finish(w, count)
		for i, asked := range w.questions[:count] {
			waiting = append(waiting, walker{asked.state, choose(asked.state, asked.branches, &outputs[i]), true})
		}
		runs += count
	}
	return runs
}
