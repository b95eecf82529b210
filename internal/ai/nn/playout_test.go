package nn

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLineIsThePolicysBestPlayAtEveryTurn(t *testing.T) {
	for _, rules := range everyGame(t) {
		for _, state := range referencePositions(t, rules)[:6] {
			for _, play := range Line(state) {
				require.Equal(t, newDecision(state.seenByMover()).Best(), play)
				state = state.After(play)
			}
			assert.True(t, state.Over())
		}
	}
}

func TestPlayOnFollowsTheLineUntilItsChoicesAreUsedOrTheGameIsSettled(t *testing.T) {
	const choices = 5
	for _, rules := range everyGame(t) {
		starts := referencePositions(t, rules)
		var players Players
		ends, settled := slices.Clone(starts), 0
		players.PlayOn(ends, choices)
		for i, state := range starts {
			made, doubt := 0, 1.0
			for state != ends[i] {
				decision := newDecision(state.seenByMover())
				if !decision.Forced() {
					win := decision.firstChoice().value.Win
					made, doubt = made+1, min(win, 1-win)
				}
				state = state.After(decision.Best())
				require.LessOrEqual(t, made, choices)
			}
			if made < choices && !state.Over() {
				assert.Less(t, doubt, 0.05)
				settled++
			}
		}
		assert.Less(t, settled, len(starts))

		again, first := slices.Clone(starts), players.Runs
		players.PlayOn(again, choices)
		assert.Equal(t, ends, again)
		assert.Less(t, players.Runs-first, first/2, "only each state's first play is worked out again")
	}
}
