package main_test

import (
	"net/http"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// runOnDatabase runs one of the database's commands, and returns all that it printed.
func runOnDatabase(t *testing.T, db string, args ...string) (string, error) {
	printed, err := exec.Command(apitest.Binary(t), append(args, "--db", db)...).CombinedOutput()
	assert.NotContains(t, string(printed), testdb.Password)
	return string(printed), err
}

func requireVerified(t *testing.T, db string) {
	t.Helper()
	printed, err := runOnDatabase(t, db, "verify")
	require.NoError(t, err, printed)
}

// pendingMove returns a request for a game's next move.
func pendingMove(game *apitest.Game) apitest.Request {
	turn := *game.View(apitest.Spectator, "").Turn
	legal := apitest.Read[apitest.List[replay.Move]](game.Get(turn, "/legal-moves?limit=1"), http.StatusOK)
	return apitest.Request{Method: http.MethodPost, Path: "/games/" + game.ID + "/moves", Token: game.Tokens[turn], Body: legal.Data[0]}
}

// timelessView returns seat 0's view, without the server's time.
func timelessView(game *apitest.Game) wire.View {
	view := game.View(0, "")
	view.ServerTime = time.Time{}
	return view
}

// sufferWriteFault starts a fault that stops writes but not reads, and then ends it.
func sufferWriteFault(t *testing.T, server *apitest.Process, db string, start func() (end func())) {
	game := server.Create(`{"rules": "one-deck", "public": true}`)
	game.Step()
	move, view, list := pendingMove(game), timelessView(game), server.Get("/games", "").Body

	end := start()
	refused := server.Do(move)
	refused.Refused(problem.Unavailable)
	assert.NotEmpty(t, refused.Header.Get("Retry-After"))
	server.Post("/games", "", `{"public": true}`).Refused(problem.Unavailable)
	server.Get("healthz", "").Refused(problem.Unavailable)
	assert.Equal(t, view, timelessView(game))

	end()
	server.Get("healthz", "").Expect(http.StatusOK)
	assert.JSONEq(t, string(list), string(server.Get("/games", "").Body))
	server.Do(move).Expect(http.StatusOK)
	game.PlayOut()
	server.Kill()
	requireVerified(t, db)
}

func TestALockedDatabaseGives503AndThenAllGoesOn(t *testing.T) {
	t.Parallel()
	db := testdb.New(t)
	sufferWriteFault(t, apitest.Launch(t, db), db, func() func() { return testdb.Lock(t, db) })
}

func TestServersOutliveACrashOfPostgresAndOfEachOther(t *testing.T) {
	t.Parallel()
	cluster := testdb.StartCluster(t)
	first, second := apitest.Launch(t, cluster.Address()), apitest.Launch(t, cluster.Address())
	game := first.Create(`{"rules": "one-deck"}`)
	game.Step()
	move, view := pendingMove(game), timelessView(game)

	cluster.Crash(t)
	first.Do(move).Refused(problem.Unavailable)
	for _, path := range []string{"healthz", "/games", "/games/" + game.ID, "/stats"} {
		second.Get(path, "").Refused(problem.Unavailable)
	}
	printed, err := runOnDatabase(t, cluster.Address(), "verify")
	assert.Error(t, err)
	assert.Contains(t, printed, "failed to connect")

	cluster.Resume(t)
	for _, server := range []*apitest.Process{first, second} {
		require.Eventually(t, func() bool { return server.Get("healthz", "").Status == http.StatusOK }, time.Minute, 20*time.Millisecond)
	}
	assert.Equal(t, view, timelessView(game.Via(second.Client)))
	second.Do(move).Expect(http.StatusOK)

	bots := first.Create(`{"rules": "one-deck", "bot_pause_ms": 20, "seats": [{"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}]}`)
	first.Kill()
	bots.Via(second.Client).PlayOut()
	game.Via(second.Client).PlayOut()
	requireVerified(t, cluster.Address())
	assert.NotContains(t, first.Log.String()+second.Log.String(), testdb.Password)
}
