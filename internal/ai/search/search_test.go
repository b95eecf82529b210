package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
)

// policysTurns returns every turn of some games that the policy plays at all seats.
// The landlord, seat 0, shows if it may.
func policysTurns(t *testing.T, rules engine.Rules, games int) (turns []*engine.Game) {
	for n := range games {
		game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: strconv.Itoa(n), Bid: 1})
		require.NoError(t, err)
		if *rules.Options().Showing {
			_, err = game.Apply(engine.Move{Action: engine.ActionShow})
			require.NoError(t, err)
		}
		for game.Result() == nil {
			turns = append(turns, game.Clone())
			view := game.View(game.Turn())
			_, err = game.Apply(view.MoveFor(nn.Decide(&view).Best()))
			require.NoError(t, err)
		}
	}
	return turns
}

func searchOf(game *engine.Game) *Search { return New(new(game.View(game.Turn()))) }

func TestRankKeepsToItsWorkAndRepeatsItself(t *testing.T) {
	const work = 1500
	for _, rules := range engine.Games() {
		searched := 0
		for _, game := range policysTurns(t, rules, 1) {
			s := searchOf(game)
			unsearched := s.Rank(0)
			assert.Equal(t, s.decision.Best(), unsearched[0].Play)
			assert.Zero(t, s.work)

			options := s.Rank(work)
			assert.Len(t, options, len(unsearched))
			assert.LessOrEqual(t, s.work, work*11/10, "kickers may add a little to the last round")
			if s.work > 0 {
				searched++
				assert.Equal(t, options[0].Play, searchOf(game).Rank(work)[0].Play)
			}
		}
		assert.Positive(t, searched)
	}
}

func TestWeightsBringTheDealsCloserToTheRealOne(t *testing.T) {
	var drawn, weighed float64
	for i, game := range policysTurns(t, engine.OneDeck(), 14) {
		if i%4 != 0 || searchOf(game).decision.Forced() {
			continue
		}
		next := (game.Turn() + 1) % 3
		misplaced := func(deals []deal) (mean float64) {
			total := 0.0
			for _, d := range deals {
				for rank := range engine.Rank(engine.NumRanks) {
					mean += d.weight * math.Abs(float64(d.handOf(next).Of(rank)-game.Position().Hands[next].Of(rank)))
				}
				total += d.weight
			}
			return mean / total
		}
		drawn += misplaced(searchOf(game).likelyDeals(24, 0))
		weighed += misplaced(searchOf(game).likelyDeals(24, math.MaxInt))
	}
	assert.Less(t, weighed, 0.97*drawn)
}

func TestEveryDealGivesTheLandlordTheHandThatItShowed(t *testing.T) {
	for _, game := range engine.Games() {
		for _, shuffle := range []string{engine.ShuffleFull, engine.ShuffleClumped} {
			rules, err := game.With(engine.Options{Showing: new(true), Shuffle: shuffle})
			require.NoError(t, err)
			for _, game := range policysTurns(t, rules, 1) {
				s := searchOf(game)
				deals := s.Deals(4)
				for _, likely := range s.likelyDeals(4, 100) {
					deals = append(deals, likely.state)
				}
				for _, deal := range deals {
					require.Equal(t, game.Position().Hands[0], deal.Cards().Hands[0])
				}
			}
		}
	}
}

func TestThinningKeepsTheHeavyDealsAndTheTotal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 7, 50, 400} {
		deals, total := make([]deal, 200), 0.0
		for i := range deals {
			deals[i].weight = math.Exp(2 * random.NormFloat64())
			total += deals[i].weight
		}
		kept, keptTotal := thin(slices.Clone(deals), n), 0.0
		assert.LessOrEqual(t, len(kept), n)
		for _, d := range kept {
			keptTotal += d.weight
		}
		assert.InDelta(t, total, keptTotal, total/float64(n)/2)
		for _, d := range deals {
			assert.Equal(t, d.weight >= total/float64(n), slices.Contains(kept, d))
		}
	}
}

func TestOnlyClearLosersAreDropped(t *testing.T) {
	option := func(probability float64, worths ...float64) Option {
		return Option{Choice: nn.Choice{Probability: probability}, worths: slices.Repeat(worths, 8)}
	}
	worse, unclear, leader := option(0.5, 0.7, 0.1), option(0.2, 0.1, 0.95), option(0.3, 0.9, 0.2)
	options := []Option{worse, unclear, leader}
	kept := dropLosers(options, slices.Repeat([]deal{{weight: 1}}, 16), 0.004)
	assert.Len(t, kept, 2)
	assert.Equal(t, []float64{0.3, 0.2, 0.5}, []float64{options[0].Probability, options[1].Probability, options[2].Probability})

	tied := dropLosers([]Option{option(0.1, 1, 1), option(0.9, 1, 1)}, slices.Repeat([]deal{{weight: 1}}, 16), 0.004)
	assert.Equal(t, 0.9, tied[0].Probability, "the policy decides a tie")
}

func TestTheLastPlayOfAGameIsWorthItsDoubling(t *testing.T) {
	ended := map[float64]bool{}
	turns := policysTurns(t, engine.OneDeck(), 150)
	for _, game := range turns {
		s, cards := searchOf(game), game.Position()
		if last, err := cards.Rules.Classify(cards.Hands[cards.Turn]); err == nil && last == s.decision.Best() {
			want := Outcome{Win: 1, Score: 1}
			if cards.Rules.Doubles(last) {
				want.Score = 2
			}
			assert.Equal(t, want, Mean(s.Compare(4, last)[0]))
			ended[want.Score] = true
		}
	}
	assert.Len(t, ended, 2)
	assert.Greater(t, Outcome{1, 2}.Worth(), Outcome{1, 1}.Worth())
	assert.Less(t, Outcome{0, -2}.Worth(), Outcome{0, -1}.Worth())
}
