package bot

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
)

var clumpedDeals = flag.Int("clumped-deals", 20, "how many deals the tests of strong with a clumped shuffle play")

// clumpedGames has two decks first.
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

// Deals of a full shuffle hide the others' bombs, and so flatter the seat that samples them.
func TestPlaysAreJudgedOnClumpedDeals(t *testing.T) {
	for _, rules := range clumpedGames(t) {
		full, err := rules.With(engine.Options{Shuffle: engine.ShuffleFull})
		require.NoError(t, err)
		flattery := map[engine.Rules][]float64{}
		for n := range *clumpedDeals {
			game := dealtGame(t, rules, n)
			truth, view := nn.Judge(nn.StateOf(game))[0].Win, game.View(0)
			for _, view.Rules = range []engine.Rules{rules, full} {
				var wins []float64
				for _, value := range nn.Judge(nn.Decide(&view).Deals(randFor(&view), 8)...) {
					wins = append(wins, value.Win)
				}
				flattery[view.Rules] = append(flattery[view.Rules], mean(wins)-truth)
			}
		}
		t.Logf("%s: too hopeful by %s, and by %s on deals of a full shuffle", rules.Name(), withMargin(flattery[rules]), withMargin(flattery[full]))
		assert.Less(t, mean(flattery[rules]), mean(flattery[full])-0.04, rules.Name())
	}
}

func withMargin(values []float64) string {
	n, average := float64(len(values)), mean(values)
	return fmt.Sprintf("%.3f ± %.3f", average, 1.96*math.Sqrt((dot(values, values)/n-average*average)/(n-1)))
}

func TestClumpedGamesFindALandlord(t *testing.T) {
	noShuffle, err := engine.ChooseRules("no-shuffle", "", engine.Options{})
	require.NoError(t, err)
	for _, rules := range []engine.Rules{noShuffle, clumpedGames(t)[0]} {
		without := 0
		for n := range *clumpedDeals {
			game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: fmt.Sprint("landlord/", n)})
			require.NoError(t, err)
			for game.Phase() == engine.PhaseBidding && !slices.ContainsFunc(game.Moves(), func(move engine.Move) bool { return move.Bid > 0 }) {
				game = after(game, strong{}.Move(new(game.View(game.Turn()))))
			}
			without += oneIf(game.Result() != nil)
		}
		t.Logf("%s: %d of %d games had no landlord", rules.Name(), without, *clumpedDeals)
		assert.LessOrEqual(t, without, 1+*clumpedDeals*3/100, rules.Name())
	}
}
