package bot

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

func TestHintsAreLegalMovesLedByStrongs(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		game := anyTurn(t, enginetest.Setup(t))
		view := game.View(game.Turn())
		if Check("strong", view.Rules) != nil {
			requireEasyHints(t, game)
			return
		}
		hints, legal := Hints(&view), view.LegalMoves()
		require.Len(t, hints, min(MaxHints, len(legal)))
		require.Equal(t, strong{}.Move(&view), hints[0].Move)

		seen, total := map[engine.Move]bool{}, 0.0
		for i, hint := range hints {
			require.Contains(t, legal, hint.Move)
			require.False(t, seen[hint.Move])
			seen[hint.Move] = true
			require.Equal(t, Explain(&view, hint.Move), hint.Reason)

			if hint.WinChance != nil {
				require.InDelta(t, 0.5, *hint.WinChance, 0.5)
			} else {
				require.True(t, view.Bid == 0 && hint.Move.Action == engine.ActionPass)
			}
			require.Equal(t, view.Phase == engine.PhasePlaying, hint.Probability != nil)
			if hint.Probability != nil {
				total += *hint.Probability
				require.True(t, i < 2 || *hint.Probability <= *hints[i-1].Probability)
			}
		}
		require.LessOrEqual(t, total, 1+1e-9)

		for _, seat := range []int{engine.NoSeat, (view.Seat + 1) % view.Rules.Seats()} {
			require.Empty(t, Hints(new(game.View(seat))))
			require.Empty(t, StakeOptions(new(game.View(seat))))
		}
	})
}

func requireEasyHints(t *rapid.T, game *engine.Game) {
	view := game.View(game.Turn())
	hints, seen := Hints(&view), map[string]bool{}
	require.Equal(t, hints, ExpertHints(&view))
	require.GreaterOrEqual(t, len(hints), min(MaxHints, len(view.LegalMoves())-oneIf(view.MayShow())))
	require.LessOrEqual(t, len(hints), MaxHints)
	if _, proven := provenWin(&view); proven {
		require.Equal(t, new(1.0), hints[0].WinChance)
	} else if hints[len(hints)-1].WinChance == nil {
		require.Equal(t, easy{}.Move(&view), hints[0].Move)
	}
	for i, hint := range hints {
		require.True(t, i == 0 || hint.WinChance == nil || *hint.WinChance <= *hints[i-1].WinChance)
		_, err := game.Clone().Apply(hint.Move)
		require.NoError(t, err)
		require.False(t, seen[hint.Move.String()])
		seen[hint.Move.String()] = true
		require.Equal(t, Explain(&view, hint.Move), hint.Reason)
		require.Nil(t, hint.Probability)
	}
	require.Empty(t, Hints(new(game.View(engine.NoSeat))))
}

func TestHintsWithoutNetworks(t *testing.T) {
	written := func(view *engine.View) (hints []string) {
		for _, hint := range Hints(view) {
			text := hint.Move.String()
			if hint.WinChance != nil {
				text += fmt.Sprint(" ", *hint.WinChance)
			}
			hints = append(hints, text)
		}
		return hints
	}
	early := scene{wild: "T", hand: "3 56789 Q KK 2", others: []int{15, 15}, toBeat: "4", playedBy: 2}
	assert.Equal(t, []string{"Q", "2", "K", "pass", "5"}, written(early.view(t)), "easy's move and its next best")

	proven := proofCase{wild: "3", hand: "34AA", toBeat: "KK", unseen: "56", others: []int{1, 1}}.view(t)
	assert.Equal(t, []string{"AA 1", "pass 0"}, written(proven))

	open := proofCase{wild: "T", hand: "36", shown: "57", unseen: "4", others: []int{1, 2}, landlord: 2}.view(t)
	assert.Equal(t, []string{"3 1", "6 0"}, written(open), "the solver's verdicts, with every hand known")

	guess := proofCase{wild: "T", hand: "3KK", unseen: "5AT", others: []int{1, 2}}.view(t)
	pair := Hints(guess)[slices.IndexFunc(Hints(guess), func(hint Hint) bool { return hint.Move.String() == "KK" })]
	assert.InDelta(t, 2.0/3, *pair.WinChance, 0.2, "one deal in three has the ace with the wild card")

	sure := scene{wild: "2", hand: "444555666777 8899TTJJ", others: []int{17, 17}, playedBy: 1, bid: 1, options: engine.Options{Showing: new(true)}}
	assert.Equal(t, "show 1", written(sure.view(t))[0])
}

func TestTheEndingsOfAClumpedGameKeepRanksTogether(t *testing.T) {
	evenSplits := func(shuffle string) (share float64) {
		view := proofCase{wild: "T", hand: "3", unseen: "44445555", others: []int{4, 4}}.view(t)
		var err error
		view.Rules, err = view.Rules.With(engine.Options{Shuffle: shuffle})
		require.NoError(t, err)
		for position, times := range sampledEndings(view) {
			share += float64(oneIf(position.Hands[1].Of(engine.Four) == 2)*times) / hintDeals
		}
		return share
	}
	assert.InDelta(t, 36.0/70, evenSplits(engine.ShuffleFull), 0.18)
	assert.Less(t, evenSplits(engine.ShuffleClumped), 0.3)
}

func TestWinChanceIsThatOfTheViewersSide(t *testing.T) {
	game := speakingLast(t, engine.Options{}, bestHand)
	assert.Equal(t, 1.0, *Hints(turnAfter(t, game, 0, 0, 3))[0].WinChance, "a landlord with a proven win")

	game = after(game, engine.Move{Seat: 1, Action: engine.ActionBid, Bid: 3})
	for game.Turn() != 0 {
		game = after(game, strong{}.Move(new(game.View(game.Turn()))))
	}
	assert.Greater(t, *Hints(new(game.View(0)))[0].WinChance, 0.9, "a farmer with the same hand")

	weak := turnAfter(t, speakingLast(t, engine.Options{}, worstHand), 0, 0, 3)
	assert.Less(t, *Hints(weak)[0].WinChance, 0.3)
}
