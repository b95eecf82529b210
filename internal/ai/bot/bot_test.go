package bot

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

func TestNew(t *testing.T) {
	found, err := New(" Easy\n")
	require.NoError(t, err)
	assert.Equal(t, easy{}, found)
	assert.Equal(t, []string{"random", "easy"}, Names()[:2])

	_, err = New("hard")
	assert.ErrorContains(t, err, `there is no bot "hard"; the bots are random, easy`)
}

func TestSimpleBotsMoveLegallyAndRepeatably(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		setup := enginetest.Setup(t)
		game, err := engine.NewGame(setup)
		require.NoError(t, err)
		seats := rapid.SliceOfN(rapid.SampledFrom([]Bot{easy{}, random{}}), engine.MaxSeats, engine.MaxSeats).Draw(t, "bots")
		for game.Phase() != engine.PhaseFinished {
			view := game.View(game.Turn())
			move := seats[view.Seat].Move(&view)
			require.Equal(t, move, seats[view.Seat].Move(&view))
			_, err := game.Apply(move)
			require.NoError(t, err)
		}
	})
}

func TestRandomIsUniform(t *testing.T) {
	const draws = 4000
	for name, position := range map[string]scene{
		"play": {hand: "3 5 5 9 K", others: []int{9, 9}, toBeat: "4", playedBy: 2},
		"bid":  {hand: "3 5 5 9 K", others: []int{9, 9}, phase: engine.PhaseBidding},
	} {
		view, chosen := position.view(t), map[engine.Move]int{}
		for i := range draws {
			view.Moves = []engine.Move{{Play: engine.Play{Counts: engine.Counts(i)}}}
			chosen[random{}.Move(view)]++
		}
		require.Len(t, view.LegalMoves(), 4)
		for _, move := range view.LegalMoves() {
			assert.InEpsilon(t, draws/4, chosen[move], 0.1, "%s: %s", name, move)
		}
	}
}
