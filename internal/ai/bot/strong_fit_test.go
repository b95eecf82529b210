package bot

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

var fitGames = flag.Int("fit-habits", 0, "fit strong's habits to so many games of bidding")

var variantsToFit = map[string]engine.Options{
	"clumped": {Shuffle: engine.ShuffleClumped},
	"wild":    {Wild: new(true)},
	"both":    {Wild: new(true), Shuffle: engine.ShuffleClumped},
}

// TestFitHabits prints a game's row of tuning.Habits, and its AverageLandlordWin. The
// bars are fitted to the bidding under the present row, so put them in and run it again.
func TestFitHabits(t *testing.T) {
	if *fitGames == 0 {
		t.Skip("it needs -fit-habits")
	}
	for _, game := range engine.Games() {
		for name, options := range variantsToFit {
			rules, err := game.With(options)
			if err != nil || Check("strong", rules) != nil {
				continue
			}
			t.Run(game.Name()+"/"+name, func(t *testing.T) {
				habits := &tuning.For(rules).Habits
				defer func(before tuning.Habits) { *habits = before }(*habits)
				habits.Points = fitPoints(t, rules, 100**fitGames)
				habits.BombFactor = fitBombFactor(t, rules, 15**fitGames)
				fitBars(t, rules, habits, *fitGames)
				t.Logf("%.2f", *habits)
			})
		}
	}
}

func fitGame(t *testing.T, rules engine.Rules, n, bid int) *engine.Game {
	game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: fmt.Sprint("fit/", n), Bid: bid})
	require.NoError(t, err)
	return game
}

func fitPoints(t *testing.T, rules engine.Rules, deals int) tuning.HandPoints {
	var points tuning.HandPoints
	terms := []*float64{&points.Base, &points.Rocket, &points.Bomb, &points.Triple, &points.RankBelowJack, &points.LongBombCard}
	for i := range points.FromKing {
		terms = append(terms, &points.FromKing[i])
	}
	hands, wins := make([]engine.Counts, deals), make([]float64, deals)
	for n := range deals {
		game := fitGame(t, rules, n, 1)
		deal, _ := game.Deal()
		hands[n], wins[n] = rules.Count(deal.Hands[0]), nn.Judge(nn.StateOf(game))[0].Win
	}
	t.Logf("AverageLandlordWin: %.3f", mean(wins))

	// A strength is linear in each term, so a term of 1 alone counts its feature.
	features := make([][]float64, len(terms))
	for i, term := range terms {
		*term = 1
		for _, hand := range hands {
			features[i] = append(features[i], dealtStrength(rules, &points, hand))
		}
		*term = 0
	}
	weights, fitted := leastSquares(features, wins)
	average := mean(fitted)
	deviation := math.Sqrt(dot(fitted, fitted)/float64(deals) - average*average)
	for i, term := range terms {
		*term = weights[i] / deviation
	}
	points.Base -= average / deviation
	return points
}

// leastSquares improves one weight at a time. A feature that is always 0 gets none.
func leastSquares(features [][]float64, wanted []float64) (weights, fitted []float64) {
	weights, fitted = make([]float64, len(features)), make([]float64, len(wanted))
	for range 500 {
		for i, feature := range features {
			step := (dot(feature, wanted) - dot(feature, fitted)) / max(dot(feature, feature), 1)
			weights[i] += step
			for n := range fitted {
				fitted[n] += step * feature[n]
			}
		}
	}
	return weights, fitted
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// fitBombFactor holds what doublings added to strong's games against what the judge expected of bombs.
func fitBombFactor(t *testing.T, rules engine.Rules, games int) float64 {
	var expected, added, judged, won []float64
	for n := range games {
		game := fitGame(t, rules, n, 1)
		value := nn.Judge(nn.StateOf(game))[0]
		payment := float64(playOut(t, game, strong{}.Move).Scores[0]) / float64(rules.Seats()-1)
		expected, added = append(expected, value.Reward-(2*value.Win-1)), append(added, payment-(2*value.Win-1))
		judged, won = append(judged, value.Win), append(won, float64(oneIf(payment > 0)))
	}
	t.Logf("the judge gave the landlords %.3f, and they won %.3f", mean(judged), mean(won))
	return dot(expected, added) / dot(expected, expected)
}

// fitBars makes the bids and doubles of strong bots as likely as it can, under both kinds of bidding.
func fitBars(t *testing.T, rules engine.Rules, habits *tuning.Habits, games int) {
	var moves []stakeMove
	var strengths []float64
	for n := range games {
		rules, err := rules.With(engine.Options{Bidding: []string{engine.BiddingPoints, engine.BiddingGrab}[n%2], Doubling: new(true)})
		require.NoError(t, err)
		for game := fitGame(t, rules, n, 0); game.Phase() == engine.PhaseBidding || game.Phase() == engine.PhaseDoubling; {
			view := game.View(game.Turn())
			deal, _ := game.Deal()
			move := strong{}.Move(&view)
			moves, game = append(moves, stakeMove{view, move}), after(game, move)
			strengths = append(strengths, dealtStrength(rules, &habits.Points, rules.Count(deal.Hands[view.Seat])))
		}
	}
	logLikelihood := func() (sum float64) {
		for i := range moves {
			sum += math.Log(habitFor(&moves[i].table, moves[i].move).chance(strengths[i]))
		}
		return sum
	}
	bars := []*float64{&habits.Bid[0], &habits.Bid[1], &habits.Bid[2], &habits.Call, &habits.Grab, &habits.Double, &habits.Redouble, &habits.PerPass}
	best := logLikelihood()
	for range 100 {
		for _, bar := range bars {
			for _, step := range []float64{-0.05, 0.05} {
				*bar += step
				if tried := logLikelihood(); tried > best {
					best = tried
				} else {
					*bar -= step
				}
			}
		}
	}
}
