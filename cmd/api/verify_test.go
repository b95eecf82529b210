package main_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

func TestVerifyNamesEachTamperedGame(t *testing.T) {
	server := apitest.Start(t)
	sound, finished, live := server.Create(`{"seed": 1}`), server.Create(`{"rules": "one-deck", "seed": 2}`), server.Create(nil)
	server.Create(`{"seats": [{}, {}, {}, {"open": true}]}`)
	counted := server.Create(`{"rules": "one-deck", "public": true}`).PlayOut()
	seedless := server.Create(`{"rules": "one-deck"}`).PlayOut()
	finished.PlayOut()
	live.Step()
	verify := func() (string, error) {
		output, err := exec.Command(apitest.Binary(t), "verify", "--db", server.DB).CombinedOutput()
		return string(output), err
	}
	output, err := verify()
	require.NoError(t, err, output)
	assert.Contains(t, output, "(6/6)")
	assert.Contains(t, output, "6 games verified")

	db := testdb.Connect(t, server.DB)
	_, err = db.Exec("UPDATE moves SET cards = '[0,53]' WHERE game_id = $1 AND seq = 3", finished.ID)
	require.NoError(t, err)
	_, err = db.Exec("UPDATE games SET seed = 'kinder' WHERE id = $1", live.ID)
	require.NoError(t, err)
	_, err = db.Exec("UPDATE games SET seed = NULL, commitment = NULL WHERE id = $1", seedless.ID)
	require.NoError(t, err)
	_, err = db.Exec("UPDATE tallies SET figures = 'lost'")
	require.NoError(t, err)
	output, err = verify()
	assert.Contains(t, output, "game "+counted.ID+" differs: result: its row of tallies")
	assert.Error(t, err)
	assert.Contains(t, output, "game "+finished.ID+" differs: move 3: ")
	assert.Contains(t, output, "game "+live.ID+" differs: commitment: ")
	assert.Contains(t, output, "game "+seedless.ID+" differs: seed: it is missing")
	assert.Contains(t, output, "4 of 6 games differ")
	assert.NotContains(t, output, sound.ID)
}
