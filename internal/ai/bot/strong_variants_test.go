package bot

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/widened"
)

func TestTheBotsShowOnlyWhereItPays(t *testing.T) {
	for name, c := range map[string]struct {
		hand    string
		ceiling engine.Ceiling
		shows   bool
	}{
		"a proven win":        {bestHand, engine.NoCeiling(), true},
		"room for the show":   {bestHand, engine.CeilingOf(4), true},
		"no room":             {bestHand, engine.CeilingOf(0), false},
		"bombs fill the room": {bestHand, engine.CeilingOf(1), false},
		"a likely win":        {"34567 999 KK AAA 22 BR", engine.NoCeiling(), true},
		"a hand that may win": {middleHand, engine.NoCeiling(), false},
		"a weak hand":         {worstHand, engine.NoCeiling(), false},
	} {
		view := turnAfter(t, speakingLast(t, engine.Options{Showing: new(true), MaxDoublings: c.ceiling}, c.hand), 0, 0, 1)
		move := strong{}.Move(view)
		assert.Equal(t, c.shows, move.Action == engine.ActionShow, name)
		assert.Equal(t, c.shows, expert{}.Move(view).Action == engine.ActionShow, name)
		assert.Equal(t, move, Hints(view)[0].Move, name)
	}
}

func TestAShowDoublesAProvenWin(t *testing.T) {
	game := speakingLast(t, engine.Options{Showing: new(true)}, bestHand)
	for _, move := range []engine.Move{{Seat: 1, Action: engine.ActionPass}, {Seat: 2, Action: engine.ActionPass}, {Action: engine.ActionBid, Bid: 1}} {
		game = after(game, move)
	}
	assert.Equal(t, []int{64, -32, -32}, playOut(t, game, strong{}.Move).Scores, "a show × three bombs × a spring")
}

func TestNobodyDoublesAtTheCeiling(t *testing.T) {
	const noBombs = "56789 KKK AAA 222 R 33"
	for ceiling, want := range [][2]string{{"pass", "pass"}, {"double", "pass"}, {"double", "double"}} {
		game := speakingLast(t, engine.Options{Doubling: new(true), MaxDoublings: engine.CeilingOf(ceiling)}, noBombs)
		farmer, landlord := turnAfter(t, game, 3, 0), turnAfter(t, game, 0, 0, 1, 1, 0)
		assert.Equal(t, want, [2]string{strong{}.Move(farmer).String(), strong{}.Move(landlord).String()}, "ceiling %d", ceiling)
	}
}

func TestWithNoDoublingsABidIsWorthItsWinChance(t *testing.T) {
	view := turnAfter(t, speakingLast(t, engine.Options{MaxDoublings: engine.CeilingOf(0)}, middleHand), 0, 0)
	bid := optionsByText(view)["bid 3"]
	assert.InDelta(t, 2*3*(2**bid.WinChance-1), bid.Score, 1e-9)
}

func TestABidWeighsEveryWildRank(t *testing.T) {
	t.Cleanup(widened.Install())
	rules, err := engine.ChooseRules("wild", "", engine.Options{})
	require.NoError(t, err)
	game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: "1"})
	require.NoError(t, err)
	wildRanks := func() map[engine.Rank]bool {
		sample, ranks := likelyDeals(new(game.View(game.Turn())), nil), map[engine.Rank]bool{}
		for i := range sample.deals {
			rank, known := sample.rulesOf(i).WildRank()
			require.True(t, known)
			ranks[rank] = true
		}
		return ranks
	}
	assert.Len(t, wildRanks(), 13)
	for game.Phase() == engine.PhaseBidding {
		game = after(game, engine.Move{Seat: game.Turn(), Action: engine.ActionBid, Bid: 1})
	}
	deal, _ := game.Deal()
	assert.Equal(t, map[engine.Rank]bool{*deal.WildRank: true}, wildRanks(), "it is turned up before the doubles")
	assert.Equal(t, engine.PlayedOut, playOut(t, game, expert{}.Move).Reason)
}
