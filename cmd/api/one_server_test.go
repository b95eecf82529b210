package main_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

func TestASQLiteFileHasOneServerWithAnyCommandBesideIt(t *testing.T) {
	t.Parallel()
	db := testdb.SQLite(t)
	first := apitest.Launch(t, db)
	game := first.Create(`{"rules": "one-deck"}`)
	finished := first.Create(`{"rules": "one-deck"}`).PlayOut()
	records := filepath.Join(t.TempDir(), "records.txt")
	require.NoError(t, os.WriteFile(records, []byte(finished.Text()), 0o600))

	for _, command := range [][]string{{"verify"}, {"backup", testdb.SQLite(t)}, {"export"}, {"import", records}} {
		printed, err := runOnDatabase(t, db, command...)
		assert.NoError(t, err, printed)
	}
	printed, err := runOnDatabase(t, db, "--addr", "127.0.0.1:0")
	assert.Error(t, err)
	assert.Contains(t, printed, "another server is using it")
	game.Step()

	first.Kill()
	game.Via(apitest.Launch(t, db).Client).PlayOut()
}
