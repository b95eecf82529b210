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

type holders = [engine.MaxSeats]unseen.Holder

func TestDealsFitWhatIsCertain(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		rules, random := enginetest.Rules(t), enginetest.Rand(t)
		var cards engine.Counts
		var certain holders
		for card := range rules.Pack().All() {
			if holder := random.IntN(2 * rules.Seats()); holder < rules.Seats() {
				one := engine.CountsOf(rules.RankOf(card), 1)
				cards += one
				certain[holder].Size++
				certain[holder].Known += one * engine.Counts(random.IntN(5)/4)
			}
		}
		// A guess may be sure of what cannot be.
		guess := new(unseen.Guess)
		for rank := range engine.NumRanks {
			guess[random.IntN(engine.MaxSeats)][rank] = 1
		}
		for _, guess := range []*unseen.Guess{guess, nil} {
			var dealt engine.Counts
			for i, hand := range unseen.NewDealer(cards, certain, guess).Deal(random) {
				require.Equal(t, certain[i].Size, hand.Len())
				require.True(t, hand.Contains(certain[i].Known))
				dealt += hand
			}
			require.Equal(t, cards, dealt)
		}
	})
}

// share returns the mean of a measure of the first holder's hand.
func share(dealer *unseen.Dealer, measure func(engine.Counts) float64) float64 {
	const deals = 20_000
	random, total := rand.New(rand.NewPCG(1, 2)), 0.0
	for range deals {
		total += measure(dealer.Deal(random)[0])
	}
	return total / deals
}

func TestWithoutAGuessAllDealsAreAsLikely(t *testing.T) {
	cards := engine.CountsOf(engine.Three, 4) + engine.CountsOf(engine.Ace, 2)
	dealer := unseen.NewDealer(cards, holders{{Size: 2}, {Size: 4}}, nil)
	for aces, ways := range []float64{6, 8, 1} {
		assert.InDelta(t, ways/15, share(dealer, func(hand engine.Counts) float64 {
			if hand.Of(engine.Ace) == aces {
				return 1
			}
			return 0
		}), 0.01)
	}
}

func TestDealsFollowTheGuess(t *testing.T) {
	var cards engine.Counts
	var guess unseen.Guess
	for rank, first := range []float64{0.9, 0.1, 0.7, 0.3, 0.5, 0.5} {
		cards += engine.CountsOf(engine.Rank(rank), 4)
		guess[0][rank], guess[1][rank] = first, 1-first
	}
	known := engine.CountsOf(engine.Seven, 1) // counts towards the guess, not on top of it
	dealer := unseen.NewDealer(cards, holders{{Size: 12, Known: known}, {Size: 12}}, &guess)
	for rank := range engine.Nine {
		assert.InDelta(t, guess[0][rank], share(dealer, func(hand engine.Counts) float64 {
			return float64(hand.Of(rank)) / 4
		}), 0.06, rank)
	}
}

func BenchmarkDeal(b *testing.B) {
	dealer := unseen.NewDealer(engine.TwoDeck().PackCounts(), holders{{Size: 33}, {Size: 25}, {Size: 25}, {Size: 25}}, nil)
	random := rand.New(rand.NewPCG(1, 2))
	b.ReportAllocs()
	for b.Loop() {
		dealer.Deal(random)
	}
}
