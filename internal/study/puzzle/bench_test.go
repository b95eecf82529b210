package puzzle

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// BenchmarkAttempt judges the whole solution of each shipped puzzle in turn, as the last request of an attempt does.
func BenchmarkAttempt(b *testing.B) {
	starts, attempts := make([]*ending, len(shipped())), make([]wire.NewAttempt, len(shipped()))
	for i := range starts {
		starts[i], _ = endingOf(&shipped()[i])
		shown, err := judge(b.Context(), starts[i], &wire.NewAttempt{ShowSolution: true})
		require.NoError(b, err)
		for _, move := range shown.Solution {
			if move.Seat == player {
				attempts[i].Moves = append(attempts[i].Moves, jsonio.As[wire.NewMove](move))
			}
		}
	}
	var took []time.Duration
	for i := 0; b.Loop(); i = (i + 1) % len(starts) {
		began := time.Now()
		_, err := judge(b.Context(), starts[i], &attempts[i])
		require.NoError(b, err)
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
}
