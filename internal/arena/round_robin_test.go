package arena

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/outside"
	"github.com/doudizhu/doudizhu/replay"
)

func roundRobin(t *testing.T, deals int, players ...string) *Standings {
	plan := RoundRobin{Series: Series{Rules: engine.OneDeck(), Deals: deals, Seed: "test"}}
	for _, text := range players {
		player, err := ParsePlayer(text)
		require.NoError(t, err)
		plan.Players = append(plan.Players, player)
	}
	standings, err := plan.Run(t.Context(), func([]Game) error { return nil })
	require.NoError(t, err)
	return standings
}

func needShell(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("this test needs sh")
	}
}

func TestStandingsAddUpTheMatches(t *testing.T) {
	standings := roundRobin(t, 40, "random", "strong", "easy")
	assert.Equal(t, 240, standings.Games)
	ranked := []string{"strong", "easy", "random"}
	for i, name := range ranked {
		var wins, score float64
		for j, rival := range ranked {
			if i == j {
				assert.Nil(t, standings.WinsAgainst[i][j])
				continue
			}
			report, _ := run(t, newMatch(t, name, rival, 40))
			assert.Equal(t, report.Players[0].Wins, standings.WinsAgainst[i][j])
			wins, score = wins+report.Players[0].Wins.Value/2, score+report.Players[0].Score.Value/2
		}
		assert.Equal(t, name, standings.Players[i].Name)
		assert.InDelta(t, wins, standings.Players[i].Wins.Value, 1e-9)
		assert.InDelta(t, score, standings.Players[i].Score.Value, 1e-9)
	}
}

func TestASecondCopyOfARivalNarrowsNoInterval(t *testing.T) {
	report, _ := run(t, newMatch(t, "strong", "easy", 40))
	best := roundRobin(t, 40, "easy", "strong", "easy").Players[0]
	assert.InDelta(t, report.Players[0].Wins.Low, best.Wins.Low, 1e-9)
	assert.InDelta(t, report.Players[0].Score.High, best.Score.High, 1e-9)
}

func TestFaultsAreCountedForTheirPlayer(t *testing.T) {
	needShell(t)
	standings := roundRobin(t, 3, "easy", `sulks=botzone:sh -c "echo no >&2; exit 3"`, "cheats = botzone-2:sh -c 'echo [99]'")
	assert.Equal(t, "easy", standings.Players[0].Name)
	assert.Zero(t, standings.Players[0].Faults)
	for name, kind := range map[string]outside.FaultKind{"sulks": outside.Crash, "cheats": outside.IllegalMove} {
		faults := standings.Players[slices.IndexFunc(standings.Players, func(player Standing) bool { return player.Name == name })].Faults
		assert.Equal(t, map[outside.FaultKind]int{kind: 2 * 3 * 3}, faults.Kinds, "rivals × deals × seats")
		require.Len(t, faults.First, 1)
		assert.Zero(t, faults.First[0].Deal)
	}
	var text strings.Builder
	require.NoError(t, standings.WriteText(&text))
	assert.Regexp(t, `(?m)^[23] +sulks .* 18$`, text.String())
	assert.Regexp(t, `Faults of sulks: crash 18. .*\n  deal 0, seat \d, move \d+: crash: exit status 3\n +hand +\w+\n +request +\{"history".*\n +last words +no\n +made instead +\w+\n`, text.String())
}

func TestAProgramsNameFitsASeat(t *testing.T) {
	needShell(t)
	player, err := ParsePlayer("botzone:sh " + strings.Repeat("长", 100) + "\x1b\t/Bot+x=1.sh")
	require.NoError(t, err)
	assert.Len(t, []rune(player.Name), replay.MaxName)
	assert.True(t, strings.HasSuffix(player.Name, "长 /Bot+x=1.sh"), player.Name)
}
