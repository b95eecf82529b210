package bot

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/search"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/dev/widened"
)

func TestASearchMovesLegallyAndBlindToHiddenCards(t *testing.T) {
	const work = 1000
	t.Cleanup(widened.Install())
	enginetest.Check(t, func(t *rapid.T) {
		rules := enginetest.Rules(t)
		deal := rules.Shuffle(rapid.StringMatching(`[a-z]{8}`).Draw(t, "seed"), nil, 0)
		game := anyTurn(t, engine.Setup{Rules: rules, Deal: &deal})
		if game.Phase() != engine.PhasePlaying {
			return
		}
		view, twinView := game.View(game.Turn()), dealtOtherwise(t, game, enginetest.Rand(t)).View(game.Turn())
		move, _ := Think(&view, search.New(&view), work)
		twinMove, _ := Think(&twinView, search.New(&twinView), work)
		require.Equal(t, move, twinMove)
		_, err := game.Apply(move)
		require.NoError(t, err)
	})
}

// amongStrongs returns the view before a move of the game that strong bots play from a seed.
func amongStrongs(t *testing.T, rules engine.Rules, seed string, seq int) *engine.View {
	game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: seed})
	require.NoError(t, err)
	for range seq {
		game = after(game, strong{}.Move(new(game.View(game.Turn()))))
	}
	return new(game.View(game.Turn()))
}

func TestExpertKeepsABombThatStrongBreaks(t *testing.T) {
	view := amongStrongs(t, engine.TwoDeck(), "self8", 4)
	require.Equal(t, "89TJQKA", strong{}.Move(view).Play.Counts.String())
	move := expert{}.Move(view)
	assert.Zero(t, move.Play.Counts.Of(engine.King))

	hints := ExpertHints(view)
	assert.Equal(t, move, hints[0].Move)
	assert.Equal(t, strong{}.Move(view), hints[1].Move)
	assert.Greater(t, *hints[0].WinChance, 0.5)
}

func TestExpertBidsAsStrongDoes(t *testing.T) {
	view := amongStrongs(t, engine.OneDeck(), "self4", 0)
	assert.Equal(t, strong{}.Move(view), expert{}.Move(view))
	assert.Equal(t, Hints(view), ExpertHints(view))
}

func TestExpertTakesEverySafeDoubling(t *testing.T) {
	game := setGame(t, engine.OneDeck(), "2222 AAAA BR 3456789", "TJQ")
	game = after(game, engine.Move{Action: engine.ActionBid, Bid: engine.MaxBid})
	assert.Equal(t, []int{96, -48, -48}, playOut(t, game, expert{}.Move).Scores)
}
