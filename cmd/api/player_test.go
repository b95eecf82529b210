package main_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

const gameOfMine = `{"rules": "one-deck", "seats": [{"me": true}, {}, {}]}`

func TestTheOperatorChangesAnAccountBesideTheServer(t *testing.T) {
	t.Parallel()
	db := testdb.New(t)
	server := apitest.Launch(t, db)
	ann := server.Account("Rude Name")
	server.Account("Bo")
	game := server.Created(server.Post("/games", ann.Token, gameOfMine))
	game.PlayOut()
	run := func(args ...string) string {
		printed, err := runOnDatabase(t, db, append([]string{"player"}, args...)...)
		require.NoError(t, err, printed)
		return strings.TrimSpace(printed)
	}
	signIn := func(password string) *apitest.Response {
		return server.Post("/sessions", "", map[string]string{"name": "Ann", "password": password})
	}

	run("rename", "rude name", "Ann")
	assert.Equal(t, "Ann", *game.View(apitest.Spectator, "").Seats[0].Name)
	run("close", ann.Player.ID)
	server.Get("/me", ann.Token).Refused(problem.Unauthorized)
	assert.Contains(t, signIn(apitest.Password).Refused(problem.Unauthorized), "closed")
	server.Post("/players", "", `{"name": "ann"}`).Refused(problem.NameTaken)

	password := run("reset-password", "Ann")
	signIn(apitest.Password).Refused(problem.Unauthorized)
	signIn(password).Expect(http.StatusCreated)

	for cause, args := range map[string][]string{
		`"Nobody"`: {"close", "Nobody"}, "has this name": {"rename", "Ann", "BO"}, "a guest has no password": {"reset-password", server.Guest("").Player.ID},
	} {
		printed, err := runOnDatabase(t, db, append([]string{"player"}, args...)...)
		assert.Error(t, err)
		assert.Contains(t, printed, cause)
	}
	run("delete", "Ann")
	assert.Nil(t, game.View(apitest.Spectator, "").Seats[0].Name)
	requireVerified(t, db)
}

func TestPlayersOutliveAKillABackupAndACopy(t *testing.T) {
	t.Parallel()
	db, backup, postgres := testdb.SQLite(t), filepath.Join(t.TempDir(), "backup.db"), testdb.Postgres(t)
	old := apitest.Launch(t, db)
	ann := old.Account("李雷")
	old.Guest("")
	game := old.Created(old.Post("/games", ann.Token, gameOfMine))
	old.Kill()

	printed, err := runOnDatabase(t, db, "backup", backup)
	require.NoError(t, err, printed)
	printed, err = runOnDatabase(t, backup, "copy", postgres)
	require.NoError(t, err, printed)
	assert.Contains(t, printed, "2 players verified")
	server := apitest.Launch(t, postgres)
	assert.Equal(t, 0, apitest.Read[wire.View](server.Get("/games/"+game.ID, ann.Token), http.StatusOK).You.Seat)
	server.Post("/sessions", "", map[string]string{"name": "李雷", "password": apitest.Password}).Expect(http.StatusCreated)

	_, err = testdb.Connect(t, db).Exec("UPDATE players SET password_hash = 'plain' WHERE name_key IS NOT NULL")
	require.NoError(t, err)
	printed, err = runOnDatabase(t, db, "verify")
	assert.Error(t, err)
	assert.Contains(t, printed, "player "+ann.Player.ID+" differs")
}
