package nn

import "github.com/doudizhu/doudizhu/engine"

// walker is a state on its way through a play.
type walker struct {
	state int
	at    step
}

// question is a walker's place in a batch, with its legal actions.
type question struct {
	state    int
	branches []branch
}

// walk takes each state that is not over through a play, and returns how many times the
// player network ran. Wherever there is a choice, choose picks by its outputs. finish gets
// the play, and may change the state and ask for another. The states must be of one game.
func walk(
	states []State,
	choose func(state int, branches []branch, outputs *layer) step,
	finish func(state int, play engine.Play) (again bool),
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
				asked.state = next.state
				states[next.state].writePlayerInputs(&w.vector, next.at)
				model.player().start(w, count)
				count++
			} else if finish(next.state, next.at.play) {
				next.at = step{}
				continue
			}
			waiting = waiting[:len(waiting)-1]
		}
		outputs := model.player().finish(w, count)
		for i, asked := range w.questions[:count] {
			waiting = append(waiting, walker{asked.state, choose(asked.state, asked.branches, &outputs[i])})
		}
		runs += count
	}
	return runs
}
