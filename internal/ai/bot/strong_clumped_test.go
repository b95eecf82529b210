package bot

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

func clumpedGames(t testing.TB) (games []engine.Rules) {
	for _, game := range engine.Games() {
		rules, err := game.With(engine.Options{Shuffle: engine.ShuffleClumped})
		require.NoError(t, err)
		games = append(games, rules)
	}
	return games
}

func doublingBombsIn(rules engine.Rules, hands []engine.Counts) (bombs float64) {
	smallest := *rules.Options().SmallestDoublingBomb
	for _, hand := range hands {
		for rank := range engine.SmallJoker {
			bombs += float64(oneIf(hand.Of(rank) >= smallest))
		}
	}
	return bombs
}

// A full shuffle would give the others less than a fifth of those bombs.
func TestBidsWeighDealsAsClumpedAsTheRealOnes(t *testing.T) {
	const realDeals, hands, samples = 2000, 60, 20
	for _, rules := range clumpedGames(t) {
		var dealt, sampled float64
		for n := range realDeals {
			game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: strconv.Itoa(n)})
			require.NoError(t, err)
			for seat := 1; seat < rules.Seats(); seat++ {
				dealt += doublingBombsIn(rules, []engine.Counts{rules.Count(game.Hand(seat))}) / realDeals
			}
			if n >= hands {
				continue
			}
			for _, deal := range anyDeals(new(game.View(0)), samples) {
				sampled += doublingBombsIn(rules, deal.hands[1:]) / (hands * samples)
			}
		}
		assert.InEpsilon(t, dealt, sampled, 0.25, rules.Name())
	}
}
