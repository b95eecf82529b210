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
	for _, rules := range engine.Games() {
		b.Run(rules.Name(), func(b *testing.B) {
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
