package main_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

func TestGamesGoOnInPostgresAfterACopy(t *testing.T) {
	t.Parallel()
	from, to := testdb.SQLite(t), testdb.Postgres(t)
	old := apitest.Launch(t, from)
	finished := old.Create(`{"rules": "one-deck", "public": true, "seats": [{"name": "李雷"}, {}, {"bot": "easy"}]}`)
	finished.PlayOut()
	create := apitest.Request{
		Method: http.MethodPost, Path: "/games", Body: `{"public": true}`, Header: map[string]string{"Idempotency-Key": "made before the copy"},
	}
	live := old.Created(old.Do(create))
	live.Step()
	answers := map[string][]byte{"/games": nil, "/replays/" + finished.ID: nil, "/stats": nil}
	for path := range answers {
		answers[path] = old.Get(path, "").Expect(http.StatusOK).Body
	}
	view := timelessView(live)
	old.Kill()

	printed, err := runOnDatabase(t, from, "copy", to)
	require.NoError(t, err, printed)
	assert.Regexp(t, `(?s)\d+ rows copied.*2 games verified`, printed)

	server := apitest.Launch(t, to)
	for path, want := range answers {
		assert.JSONEq(t, string(want), string(server.Get(path, "").Body), path)
	}
	live = live.Via(server.Client)
	assert.Equal(t, view, timelessView(live))
	assert.Equal(t, live, server.Created(server.Do(create)))
	live.PlayOut()

	printed, err = runOnDatabase(t, from, "copy", to)
	assert.Error(t, err)
	assert.Contains(t, printed, "it is not empty")
}

func TestCopyNamesAGameThatWasDamagedAlready(t *testing.T) {
	t.Parallel()
	from, to := testdb.SQLite(t), testdb.Postgres(t)
	game := apitest.Launch(t, from).Create(`{}`)
	_, err := testdb.Connect(t, from).Exec("UPDATE games SET seq = 1")
	require.NoError(t, err)
	printed, err := runOnDatabase(t, from, "copy", to)
	assert.Error(t, err)
	assert.Contains(t, printed, "game "+game.ID+" differs")
	assert.Contains(t, printed, "every row was copied as it stood")
}
