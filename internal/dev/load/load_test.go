package load_test

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/load"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] != "echo" {
		apitest.RunWithBinary(m)
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := load.ServeEcho(ctx, os.Stderr); err != nil {
		panic(err)
	}
}

func small(t *testing.T) load.Config {
	return load.Config{
		Server: apitest.Binary(t), Echo: []string{os.Args[0], "echo"}, Rules: engine.OneDeck(),
		Connections: 4, Duration: 100 * time.Millisecond, LiveGames: 12, Streams: 5, StoredGames: 200, Boards: 1,
	}
}

// measure runs one part, which must leave no file behind, and returns its figures by name.
func measure(t *testing.T, config load.Config, part string) map[string]load.Figure {
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	t.Setenv("DOUDIZHU_LOG_FORMAT", "nonsense") // the server must run on its defaults
	figures := map[string]load.Figure{}
	require.NoError(t, load.Run(t.Context(), config, []string{part}, func(section load.Section) error {
		assert.Equal(t, part, section.Part)
		for _, figure := range section.Figures {
			figures[figure.Name] = figure
		}
		return nil
	}))
	left, err := filepath.Glob(filepath.Join(scratch, "doudizhu*"))
	require.NoError(t, err)
	assert.Empty(t, left)
	return figures
}

func TestMovesAreComparedWithTheEcho(t *testing.T) {
	figures := measure(t, small(t), "moves")
	rate := figures["moves a second"]
	assert.Positive(t, rate.Value)
	assert.InEpsilon(t, rate.Value / *rate.Baseline, *rate.Ratio, 1e-9)
	assert.GreaterOrEqual(t, figures["p99, ms"].Value, figures["p50, ms"].Value)
	assert.GreaterOrEqual(t, figures["games played"].Value, 4.0)
	assert.Greater(t, figures["bytes on disk for a game"].Value, 20*figures["moves in a game"].Value)
}

func TestADuelIsPlayedToItsEnd(t *testing.T) {
	figures := measure(t, small(t), "duel")
	assert.Equal(t, 56.0, figures["games"].Value)
	assert.Greater(t, figures["moves in a game"].Value, 20.0)
	assert.Positive(t, *figures["moves a second"].Ratio)
}

func needMemoryMetric(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("not every system reports a process's memory")
	}
}

func TestMemoryIsTakenWithEveryGameLiveAndEveryStreamOpen(t *testing.T) {
	needMemoryMetric(t)
	figures := measure(t, small(t), "memory")
	assert.Equal(t, 12.0, figures["games in memory"].Value)
	assert.Equal(t, 5.0, figures["open streams"].Value)
	assert.Greater(t, figures["peak memory, MB"].Value, *figures["peak memory, MB"].Baseline)
	assert.Equal(t, 12.0, figures["games in memory once idle"].Value, "it was given no time to fall")
}

func TestSizeComparesTenTimesTheGames(t *testing.T) {
	figures := measure(t, small(t), "size")
	assert.Equal(t, 200.0, figures["stored games"].Value)
	assert.Equal(t, 20.0, *figures["stored games"].Baseline)
	for _, name := range []string{"start-up, ms", "a list of 50 games, ms", "a replay, ms", "a move, alone, ms"} {
		require.Contains(t, figures, name)
		assert.Positive(t, *figures[name].Ratio, name)
	}
}

func TestBusyServerGoesOnMovingAndSaysWhenToRetry(t *testing.T) {
	config := small(t)
	config.Duration = time.Second
	figures := measure(t, config, "busy")
	assert.Positive(t, figures["moves a second"].Value)
	assert.Positive(t, figures["503 with Retry-After"].Value)
	assert.Zero(t, figures["503 without it"].Value)
}

func TestGreedyClientMeetsEachLimitWhileOthersAreServed(t *testing.T) {
	needMemoryMetric(t)
	figures := measure(t, small(t), "greedy")
	for _, name := range []string{"a move: p99, ms", "the bots' reply: p99, ms", "statistics: slowest, ms", "peak memory, MB"} {
		require.Contains(t, figures, name)
		assert.Positive(t, *figures[name].Ratio, name)
	}
	assert.GreaterOrEqual(t, figures["most games made of 150"].Value, 30.0)
	assert.Less(t, figures["most games made of 150"].Value, 150.0)
	assert.Positive(t, figures["imports read and refused"].Value)
	assert.Positive(t, figures["imports refused with 429"].Value)
	assert.InDelta(t, 4.5, figures["most uploads held"].Value, 3.5, "1 to 8")
	assert.Positive(t, figures["uploads refused"].Value)
	assert.Positive(t, figures["passwords hashed"].Value)
}

func TestServersDropTheirDatabases(t *testing.T) {
	config := small(t)
	config.Postgres = testdb.Postgres(t)
	figures := measure(t, config, "servers")
	assert.Positive(t, figures["each move on the other server: moves a second"].Value)
	var left int
	query := `SELECT (SELECT count(*) FROM pg_database WHERE datname LIKE 'doudizhu_load%')
		+ (SELECT count(*) FROM pg_tables WHERE schemaname = 'public')`
	require.NoError(t, testdb.Connect(t, config.Postgres).QueryRow(query).Scan(&left))
	assert.Zero(t, left)
}

func TestRefusals(t *testing.T) {
	for want, spoil := range map[string]func(config *load.Config, part *string){
		`there is no part "speed"`: func(_ *load.Config, part *string) { *part = "speed" },
		"needs --postgres":         func(_ *load.Config, part *string) { *part = "servers" },
		"a postgres:// URL":        func(config *load.Config, _ *string) { config.Postgres = "games.db" },
		"--connections":            func(config *load.Config, _ *string) { config.Connections = 0 },
		"--duration":               func(config *load.Config, _ *string) { config.Duration = time.Hour },
		"--streams":                func(config *load.Config, _ *string) { config.Streams = config.LiveGames + 1 },
		"unknown flag: --wrong":    func(config *load.Config, _ *string) { config.Echo = []string{config.Server, "--wrong"} },
	} {
		config, part := small(t), "moves"
		spoil(&config, &part)
		assert.ErrorContains(t, load.Run(t.Context(), config, []string{part}, nil), want)
	}
}

func TestInterruptedRunCleansUp(t *testing.T) {
	config, scratch := small(t), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err := load.Run(ctx, config, []string{"moves", "size"}, func(load.Section) error {
		interrupt()
		return nil
	})
	assert.ErrorContains(t, err, "interrupted")
	left, err := filepath.Glob(filepath.Join(scratch, "doudizhu*"))
	require.NoError(t, err)
	assert.Empty(t, left)
}
