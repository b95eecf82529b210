package nn

import "slices"

// Judge returns how each position is expected to end if the player network plays
// every seat. A game that is over, or that forced moves end, has its result.
// The positions must be of one game; many in one call cost less than one by one.
func Judge(positions ...Position) []Value {
	values := make([]Value, 0, len(positions))
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	for batch := range slices.Chunk(positions, batchSize) {
		values = w.appendVerdicts(values, batch)
	}
	return values
}

func (w *workspace) appendVerdicts(values []Value, batch []Position) []Value {
	judge := modelFor(batch[0].cards.Rules).judge()
	asked := make([]int, 0, batchSize)
	for _, position := range batch {
		at := w.playForced(&position)
		if position.Over() {
			values = append(values, position.result())
			continue
		}
		position.writeJudgeInputs(&w.vector, at)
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
func (w *workspace) playForced(p *Position) step {
	for !p.Over() {
		w.plays = p.cards.AppendPlays(w.plays[:0])
		at := modelFor(p.cards.Rules).actions.skipForced(step{}, w.plays)
		if !at.done() {
			return at
		}
		*p = p.After(at.play)
	}
	return step{}
}

func (p *Position) result() Value {
	reward := 1 + float64(p.history.bombs)/2
	if p.cards.Turn == p.cards.Landlord {
		return Value{Win: 1, Reward: reward}
	}
	return Value{Reward: -reward}
}
