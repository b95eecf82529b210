package bot

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

// BenchmarkEasy times the moves of whole games, one game an iteration.
func BenchmarkEasy(b *testing.B) {
	wild, err := engine.ChooseRules("wild", "", engine.Options{})
	require.NoError(b, err)
	for name, rules := range map[string]engine.Rules{"two-deck": engine.TwoDeck(), "one-deck": engine.OneDeck(), "wild": wild} {
		b.Run(name, func(b *testing.B) {
			var times []time.Duration
			var total time.Duration
			for b.Loop() {
				game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: strconv.Itoa(len(times))})
				require.NoError(b, err)
				for game.Phase() != engine.PhaseFinished {
					view, start := game.View(game.Turn()), time.Now()
					move := easy{}.Move(&view)
					took := time.Since(start)
					times, total = append(times, took), total+took
					_, err := game.Apply(move)
					require.NoError(b, err)
				}
			}
			slices.Sort(times)
			b.ReportMetric(total.Seconds()*1000/float64(len(times)), "ms/move")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

// BenchmarkEasyShows reports how often a landlord chosen at random shows, and how often it then
// scores more, or less, than at a table without showing. An iteration is one deal.
func BenchmarkEasyShows(b *testing.B) {
	for _, preset := range []string{"happy", "no-shuffle", "wild"} {
		b.Run(preset, func(b *testing.B) {
			shows, gains, losses := 0, 0, 0
			for deal := 0; b.Loop(); deal++ {
				if game := easyOpening(b, preset, deal, true); (easy{}).Move(new(game.View(0))).Action == engine.ActionShow {
					gain := easyScore(b, game) - easyScore(b, easyOpening(b, preset, deal, false))
					shows, gains, losses = shows+1, gains+oneIf(gain > 0), losses+oneIf(gain < 0)
				}
			}
			b.ReportMetric(float64(shows), "shows")
			b.ReportMetric(float64(gains), "gains")
			b.ReportMetric(float64(losses), "losses")
		})
	}
}

// easyOpening returns a game in which seat 0 is the landlord, and has the first lead.
func easyOpening(b *testing.B, preset string, number int, showing bool) *engine.Game {
	rules, err := engine.ChooseRules(preset, "", engine.Options{Showing: &showing, Doubling: new(false)})
	require.NoError(b, err)
	game, err := engine.NewGame(engine.Setup{Rules: rules, Seed: "shows/" + strconv.Itoa(number), Bid: 1})
	require.NoError(b, err)
	return game
}

// easyScore returns seat 0's score once easy bots have finished the game.
func easyScore(b *testing.B, game *engine.Game) int {
	for game.Result() == nil {
		_, err := game.Apply(easy{}.Move(new(game.View(game.Turn()))))
		require.NoError(b, err)
	}
	return game.Result().Scores[0]
}
