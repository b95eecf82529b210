package search

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/dev/widened"
)

func TestAStakeIsWhatTheEnginePays(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		game, err := engine.NewGame(enginetest.Setup(t))
		require.NoError(t, err)
		var before engine.View
		for random := enginetest.Rand(t); game.Result() == nil; enginetest.Step(t, game, random) {
			if game.Phase() == engine.PhasePlaying && (before.Seats == nil || random.IntN(20) == 0) {
				before = game.View(engine.NoSeat)
			}
		}
		if game.Result().Reason != engine.PlayedOut {
			return
		}
		for seat, score := range game.Result().Scores {
			require.Equal(t, math.Abs(float64(score)), StakeOf(&before, seat).Points(game.View(seat).Doublings-before.Doublings))
		}
	})
}

func TestBombsToComeCountUpToTheCeiling(t *testing.T) {
	const oneBomb = 1.5
	scoreUnder := func(ceiling engine.Ceiling, reward float64) float64 {
		rules, err := engine.OneDeck().With(engine.Options{MaxDoublings: ceiling})
		require.NoError(t, err)
		table := &engine.View{Rules: rules, Bid: 1, Seats: make([]engine.SeatView, 3)}
		return StakeOf(table, 0).Outcome(nn.Value{Win: 1, Reward: reward}, 1, 0).Score
	}
	assert.Equal(t, 1.0, scoreUnder(engine.CeilingOf(0), oneBomb))
	assert.InDelta(t, 1.8, scoreUnder(engine.CeilingOf(1), oneBomb), 0.2)
	assert.Equal(t, 2.0, scoreUnder(engine.CeilingOf(1), 2.5), "no number of bombs pays more")
	assert.Greater(t, scoreUnder(engine.CeilingOf(2), oneBomb), scoreUnder(engine.CeilingOf(1), oneBomb))
	assert.InDelta(t, scoreUnder(engine.NoCeiling(), oneBomb), scoreUnder(engine.CeilingOf(engine.HighestCeiling), oneBomb), 1e-6)
}

// The networks' reward counts a hard bomb once, and the engine counts it twice.
func TestAHardBombCountsTwiceInAPlayOut(t *testing.T) {
	t.Cleanup(widened.Install())
	for ceiling, want := range map[engine.Ceiling]float64{engine.NoCeiling(): 4, engine.CeilingOf(9): 2, engine.CeilingOf(8): 1} {
		rules, err := engine.OneDeck().With(engine.Options{Wild: new(true), MaxDoublings: ceiling})
		require.NoError(t, err)
		var piles []engine.Selection
		for _, text := range []string{"3333 4444 5555 6666 7", "8888 9999 TTTT JJJJ B", "QQQQ KKKK AAAA 2222 R", "777"} {
			pile, err := engine.ParseCards(text)
			require.NoError(t, err)
			piles = append(piles, pile)
		}
		sets, err := rules.SplitPack(piles...)
		require.NoError(t, err)
		game, err := engine.NewGame(engine.Setup{Rules: rules, Deal: &engine.Deal{Hands: sets[:3], Kitty: sets[3], Bid: 1, WildRank: new(engine.Two)}})
		require.NoError(t, err)
		for rank := range engine.Seven {
			bomb := rules.Take(game.Hand(0), engine.CountsOf(rank, 4))
			for _, move := range []engine.Move{{Action: engine.ActionPlay, Cards: bomb}, {Seat: 1, Action: engine.ActionPass}, {Seat: 2, Action: engine.ActionPass}} {
				_, err := game.Apply(move)
				require.NoError(t, err)
			}
		}
		last := game.Rules().Readings(engine.CountsOf(engine.Seven, 4))[0]
		assert.Equal(t, Outcome{Win: 1, Score: want}, searchOf(game).Compare(1, last)[0][0], ceiling)
	}
}
