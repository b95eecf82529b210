package unseen_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/unseen"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
)

func TestDealsByRankFitWhatIsCertain(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		rules, random := enginetest.Rules(t), enginetest.Rand(t)
		var cards engine.Counts
		var certain holders
		guess, dealtOneIn := new(unseen.Guess), 1+random.IntN(8)
		for card := range rules.Pack().All() {
			if holder := random.IntN(dealtOneIn * rules.Seats()); holder < rules.Seats() {
				one := engine.CountsOf(rules.RankOf(card), 1)
				cards += one
				certain[holder].Size++
				certain[holder].Known += one * engine.Counts(random.IntN(5)/4)
				guess[random.IntN(engine.MaxSeats)][rules.RankOf(card)] = 1 // it may be sure of what cannot be
			}
		}
		dealer := unseen.NewDealer(cards, certain, guess).ByRank(func(engine.Rank, unseen.Split) float64 { return 0.5 + 1e6*random.Float64() })
		var dealt engine.Counts
		for i, hand := range dealer.Deal(random) {
			require.Equal(t, certain[i].Size, hand.Len())
			require.True(t, hand.Contains(certain[i].Known))
			dealt += hand
		}
		require.Equal(t, cards, dealt)
	})
}

// Of the six ways to deal 3344 to two hands, two keep the pairs together.
func TestOddsMultiplyTheChanceOfADeal(t *testing.T) {
	const deals = 20_000
	cards := engine.CountsOf(engine.Three, 2) + engine.CountsOf(engine.Four, 2)
	for odds, want := range map[float64]float64{1: 2.0 / 6, 3: 2.0 * 9 / (2*9 + 4)} {
		dealer := unseen.NewDealer(cards, holders{{Size: 2}, {}, {Size: 2}}, nil).ByRank(func(_ engine.Rank, held unseen.Split) float64 {
			if held[0] == 1 {
				return 1
			}
			return odds
		})
		random, together := rand.New(rand.NewPCG(1, 2)), 0.0
		for range deals {
			if dealer.Deal(random)[0].Of(engine.Three) != 1 {
				together++
			}
		}
		assert.InDelta(t, want, together/deals, 0.01)
	}
}
