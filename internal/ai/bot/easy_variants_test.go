package bot

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/estimate"
)

func TestEasyUsesWildTens(t *testing.T) {
	even := []int{12, 12}
	checkEasy(t, []easyCase{
		{"fills a chain", scene{wild: "T", hand: "3467 T 9 Q", others: even}, "34567"},
		{"answers with one", scene{wild: "T", hand: "3 5689 T K", others: even, toBeat: "34567", playedBy: 2}, "56789"},
		{"wastes none on a low pair", scene{wild: "T", hand: "3 5 7 9 QQQ T", others: []int{15, 15}, toBeat: "44", playedBy: 2}, "pass"},
		{"nor on its partner's play", scene{wild: "T", hand: "3 6 8 T", others: even, landlord: 1, toBeat: "44", playedBy: 2}, "pass"},
		{"nor as a single", scene{wild: "T", hand: "3 555 T J", others: even, toBeat: "9", playedBy: 2}, "J"},
		{"goes out with the reading that doubles", scene{wild: "T", hand: "333T", others: even}, "3333"},
		{"bombs with the lowest grade that will do",
			scene{wild: "T", hand: "56789 4444 KKK T", others: []int{12, 2}, toBeat: "999T", playedBy: 2}, "KKKK"},
		{"and with a hard bomb if it must",
			scene{wild: "T", hand: "3 6 5555 KKK T", others: []int{12, 2}, toBeat: "4444", playedBy: 2}, "5555"},
		{"takes a pair for the highest once the wild cards are gone",
			scene{wild: "T", hand: "3 AA", others: even, played: "222 TTTT"}, "AA"},
		{"but not while one may join the last two", scene{wild: "T", hand: "3 AA", others: even, played: "222 TTT"}, "3"},
	})
}

func TestEasyKnowsAShownHand(t *testing.T) {
	checkEasy(t, []easyCase{
		{"runs out with plays that the landlord cannot beat",
			scene{hand: "3 99", others: []int{4, 9}, landlord: 1, shown: "44 K 2"}, "99"},
		{"leads low if it cannot see that", scene{hand: "3 99", others: []int{4, 9}, landlord: 1}, "3"},
		{"leads no chain on which the landlord goes out",
			scene{hand: "34567 9 J", others: []int{5, 9}, landlord: 1, shown: "TJQKA"}, "9"},
		{"covers its partner's chain",
			scene{hand: "3 4 TJQKA", others: []int{5, 9}, landlord: 1, shown: "56789", toBeat: "34567", playedBy: 2}, "TJQKA"},
		{"cannot cover it",
			scene{hand: "3 4 45678", others: []int{5, 9}, landlord: 1, shown: "56789", toBeat: "34567", playedBy: 2}, "pass"},
	})
}

func TestEasyShowsOnlyAProvenWin(t *testing.T) {
	const sure = "3456789TJQKA 2222 BR AA"
	opening := func(hand string, ceiling engine.Ceiling) scene {
		return scene{hand: hand, others: []int{17, 17}, playedBy: 1, bid: 1, options: engine.Options{Showing: new(true), MaxDoublings: ceiling}}
	}
	assert.Equal(t, engine.ActionShow, easy{}.Move(opening(sure, engine.NoCeiling()).view(t)).Action)
	assert.Equal(t, engine.ActionPlay, easy{}.Move(opening(sure, engine.CeilingOf(0)).view(t)).Action)
	assert.Equal(t, engine.ActionPlay, easy{}.Move(opening("3 5 7 9999 J QQQ KK AA 22 B 44", engine.NoCeiling()).view(t)).Action)

	view := opening(sure, engine.NoCeiling()).view(t)
	view.Seats[0].Shown, view.Seats[0].Hand = true, view.Hand
	proof, _ := provenWin(view)
	assert.Equal(t, proof, easy{}.Move(view), "it follows the proof")
}

func TestEasyDoublesByItsWildCards(t *testing.T) {
	doubles := func(wild string) scene {
		return scene{
			wild: wild, hand: "3 4 555 7 888 JJJ K A 999", others: []int{17, 20}, landlord: 2,
			phase: engine.PhaseDoubling, options: engine.Options{Doubling: new(true)},
		}
	}
	checkEasy(t, []easyCase{{"with three", doubles("9"), "double"}, {"with none", doubles("Q"), "pass"}})
}

var biddings = flag.Int("biddings", 300, "games in which easy bots bid, for the share without a landlord")

func TestEasyFindsALandlordWhereBombsAreCommon(t *testing.T) {
	for _, game := range []struct {
		name    string
		options engine.Options
	}{
		{"one-deck", engine.Options{Wild: new(true)}},
		{"one-deck", engine.Options{Shuffle: engine.ShuffleClumped}},
		{"one-deck", engine.Options{Wild: new(true), Shuffle: engine.ShuffleClumped}},
		{"two-deck", engine.Options{Shuffle: engine.ShuffleClumped}},
	} {
		rules, err := engine.NewRules(game.name, game.options)
		require.NoError(t, err)
		unplayed, redealt := make([]estimate.Sample, *biddings), 0
		for i := range unplayed {
			table, err := engine.NewGame(engine.Setup{Rules: rules, Seed: fmt.Sprint("passes/", i)})
			require.NoError(t, err)
			for table.Phase() == engine.PhaseBidding {
				_, err := table.Apply(easy{}.Move(new(table.View(table.Turn()))))
				require.NoError(t, err)
			}
			unplayed[i] = estimate.Sample{Amount: oneIf(table.Result() != nil), OutOf: 1}
			redealt += oneIf(table.View(0).DealNumber > 0)
		}
		share := estimate.Share(unplayed)
		t.Logf("%s, wild %t, clumped %t: %.4f", rules.Name(), rules.Wild(), rules.Clumped(), *share)
		assert.Less(t, share.Value, 0.03, rules)
		assert.Greater(t, redealt, *biddings/10, "%v: it must not call with every hand", rules)
	}
}
