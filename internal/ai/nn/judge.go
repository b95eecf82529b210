package nn

import "slices"

// Judge returns how each state is expected to end if the player network plays
// every seat. A game that is over, or that forced moves end, has its result.
// The states must be of one game; many in one call cost less than one by one.
func Judge(states ...State) []Value {
	values := make([]Value, 0, len(states))
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	for batch := range slices.Chunk(states, batchSize) {
		values = w.appendVerdicts(values, batch)
	}
	return values
}

func (w *workspace) appendVerdicts(values []Value, batch []State) []Value {
	judge := modelFor(batch[0].cards.Rules).judge()
	asked := make([]int, 0, batchSize)
	for _, state := range batch {
		at := w.playForced(&state)
		if state.Over() {
			values = append(values, state.result())
			continue
		}
		state.writeJudgeInputs(&w.vector, at)
		judge.start(w, len(asked))
		asked = append(asked, len(values))
		values = append(values, Value{})
	}
	outputs := judge.finish(w, len(asked))
	for i, index := range asked {
		values[index] = valueAt(&outputs[i], judgeValue)
	}
	return values
}

// playForced moves on to the end of the game, or to the next choice of action,
// which may lie within a play.
func (w *workspace) playForced(s *State) step {
	for !s.Over() {
		w.plays = s.knownPlays(w.plays)
		at := modelFor(s.cards.Rules).actions.skipForced(step{}, w.plays)
		if !at.done() {
			return at
		}
		*s = s.After(at.play)
	}
	return step{}
}

// RewardSoFar returns the winner's reward if no more bombs are played.
func (s *State) RewardSoFar() float64 { return 1 + float64(s.history.bombs)/2 }

func (s *State) result() Value {
	reward := s.RewardSoFar()
	if s.cards.Turn == s.cards.Landlord {
		return Value{Win: 1, Reward: reward}
	}
	return Value{Reward: -reward}
}
