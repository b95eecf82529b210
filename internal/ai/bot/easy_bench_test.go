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
// scores more, or less, than at a table without showing, where it may also lose. An iteration is one deal.
func BenchmarkEasyShows(b *testing.B) {
	for _, preset := range []string{"happy", "no-shuffle", "wild"} {
		b.Run(preset, func(b *testing.B) {
			shows, more, less, lostUnshown := 0, 0, 0, 0
			for deal := 0; b.Loop(); deal++ {
				if game := easyOpening(b, preset, deal, true); (easy{}).Move(new(game.View(0))).Action == engine.ActionShow {
					shown, unshown := playOut(b, game, easy{}.Move).Scores[0], playOut(b, easyOpening(b, preset, deal, false), easy{}.Move).Scores[0]
					require.Positive(b, shown, "deal %d was proven", deal)
					shows, more, less, lostUnshown = shows+1, more+oneIf(shown > unshown), less+oneIf(shown < unshown), lostUnshown+oneIf(unshown < 0)
				}
			}
			b.ReportMetric(float64(shows), "shows")
			b.ReportMetric(float64(more), "scored-more")
			b.ReportMetric(float64(less), "scored-less")
			b.ReportMetric(float64(lostUnshown), "lost-unshown")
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
