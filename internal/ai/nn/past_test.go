package nn

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

func TestAPastTurnHasTheProbabilityThatItHadThen(t *testing.T) {
	t.Cleanup(InstallWidened())
	enginetest.Check(t, func(t *rapid.T) {
		someTurns(t, 30, func(game *engine.Game, random *rand.Rand) {
			view, later := game.View(game.Turn()), game.Clone()
			move := enginetest.Step(t, later, random)
			play, place := move.Play, len(PastTurns(&view))
			for i := random.IntN(8); i > 0 && later.Result() == nil; i-- {
				enginetest.Step(t, later, random)
			}
			if later.Result() != nil || move.Action == engine.ActionShow || play.Type == engine.Shuttle {
				return
			}
			turn := PastTurns(new(later.View(later.Turn())))[place]
			require.Equal(t, view.Seat, turn.Seat)
			got, _ := turn.Probabilities([]engine.Counts{later.Position().Hands[view.Seat]})
			if then := Decide(&view).Probability(play); play.Kickers().Len() <= 1 || then == 0 {
				require.InDelta(t, then, got[0], 1e-9)
			} else {
				require.Positive(t, got[0])
			}
		})
	})
}
