package arena

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

// A seat of each game starts a process, so that is part of the figure.
func BenchmarkProgramAgainstEasy(b *testing.B) {
	program := filepath.Join(b.TempDir(), "quickbot.exe")
	output, err := exec.Command("go", "build", "-o", program, "../dev/quickbot").CombinedOutput()
	require.NoError(b, err, "%s", output)
	for name, player := range map[string]string{"program": "botzone:'" + program + "'", "built-in": "easy"} {
		b.Run(name, func(b *testing.B) {
			match := newMatch(b, player, "easy", 500)
			match.Rules, err = engine.ChooseRules("botzone-1", "", engine.Options{})
			require.NoError(b, err)
			games := 0
			for b.Loop() {
				report, err := match.Run(b.Context(), func([]Game) error { return nil })
				require.NoError(b, err)
				require.Zero(b, report.Players[0].Faults)
				games += report.Games
			}
			b.ReportMetric(float64(games)/b.Elapsed().Seconds(), "games/s")
		})
	}
}
