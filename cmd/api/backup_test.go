package main_test

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/replay"
)

func TestABackupTakenUnderLoadRestores(t *testing.T) {
	t.Parallel()
	db, backup := testdb.SQLite(t), testdb.SQLite(t)
	server := apitest.Launch(t, db)

	var answered sync.Map // how many moves each game has had
	var players, busy sync.WaitGroup
	load, stop := context.WithCancel(t.Context())
	defer players.Wait()
	defer stop()
	for range 4 {
		busy.Add(1)
		players.Go(func() {
			isBusy := sync.OnceFunc(busy.Done)
			defer isBusy()
			for load.Err() == nil {
				game := server.Create(`{"rules": "one-deck"}`)
				for view := game.Step(); view.Phase != engine.PhaseFinished && load.Err() == nil; view = game.Step() {
					if answered.Store(game, view.Seq); view.Seq == 10 {
						isBusy()
					}
				}
			}
		})
	}
	busy.Wait()
	before := map[*apitest.Game]int{}
	for game, seq := range answered.Range {
		before[game.(*apitest.Game)] = seq.(int)
	}
	printed, err := runOnDatabase(t, db, "backup", backup)
	require.NoError(t, err, printed)
	assert.Regexp(t, `^\d+ games backed up to `, printed)
	stop()
	players.Wait()

	printed, err = runOnDatabase(t, db, "backup", backup)
	assert.Error(t, err)
	assert.Contains(t, printed, "never overwrites")

	requireVerified(t, backup)
	restored := apitest.Launch(t, backup)
	movesOf := func(game *apitest.Game) []replay.Move {
		return apitest.Read[apitest.List[replay.Move]](game.Get(0, "/moves"), http.StatusOK).Data
	}
	require.GreaterOrEqual(t, len(before), 4)
	for game, seq := range before {
		kept := movesOf(game.Via(restored.Client))
		require.GreaterOrEqual(t, len(kept), seq)
		assert.Equal(t, movesOf(game)[:len(kept)], kept)
		game.Via(restored.Client).Step()
	}
}

func TestBuildsWithAndWithoutCgoShareAFile(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("it compiles everything again, so it runs only when CI is set")
	}
	t.Parallel()
	db, pureGo := testdb.SQLite(t), filepath.Join(t.TempDir(), "api")
	build := exec.Command("go", "build", "-trimpath", "-o", pureGo, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	printed, err := build.CombinedOutput()
	require.NoError(t, err, "%s", printed)

	server := apitest.Launch(t, db)
	game := server.Create(`{"rules": "one-deck"}`)
	for _, binary := range []string{pureGo, apitest.Binary(t), pureGo} {
		game.Step()
		view := timelessView(game)
		server.Kill() // the next must recover the log too
		server = apitest.LaunchCommand(t, exec.Command(binary, "--addr", "127.0.0.1:0", "--db", db))
		game = game.Via(server.Client)
		require.Equal(t, view, timelessView(game))
	}
	game.PlayOut()
	requireVerified(t, db)
}
