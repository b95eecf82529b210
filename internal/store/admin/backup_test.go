package admin_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store/admin"
)

func edited(t *testing.T, path, statement string) string {
	behind := testdb.Connect(t, path)
	testdb.Exec(t, behind, statement)
	require.NoError(t, behind.Close())
	return path
}

func TestABackupHoldsEveryTableWhileTheDatabaseIsLocked(t *testing.T) {
	path := sample(t)
	games := gamesIn(t, path)
	testdb.Lock(t, path)
	file := filepath.Join(t.TempDir(), "it's 100%.db")
	count, err := admin.Backup(t.Context(), path, file)
	require.NoError(t, err)
	assert.Len(t, games, int(count))
	assert.Len(t, testdb.FilesIn(t, filepath.Dir(file)), 1)
	assert.Equal(t, rowCounts(t, path), rowCounts(t, file))
	assert.Equal(t, games, gamesIn(t, file))
}

func TestABackupNeverUpgradesItsSource(t *testing.T) {
	for _, edit := range []string{"DELETE FROM goose_db_version WHERE version_id > 1", "UPDATE goose_db_version SET version_id = 9999"} {
		path := edited(t, sample(t), edit)
		before := testdb.FilesIn(t, filepath.Dir(path))
		_, err := admin.Backup(t.Context(), path, testdb.SQLite(t))
		require.NoError(t, err)
		assert.Equal(t, before, testdb.FilesIn(t, filepath.Dir(path)))
	}
}

func TestABackupThatIsRefusedWritesNothing(t *testing.T) {
	good, taken := sample(t), edited(t, testdb.SQLite(t), "CREATE TABLE recipes (title TEXT)")
	folder := filepath.Dir(taken)
	free, before := filepath.Join(folder, "backup.db"), testdb.FilesIn(t, folder)
	for reason, paths := range map[string][2]string{
		"never overwrites":  {good, taken},
		"no such file":      {testdb.SQLite(t), free},
		"another program":   {taken, free},
		"cannot be written": {good, filepath.Join(folder, "missing", "backup.db")},
		"give the path":     {good, ""},
		"pg_dump":           {"postgres:///games?host=" + filepath.ToSlash(folder), free},
	} {
		_, err := admin.Backup(t.Context(), paths[0], paths[1])
		assert.ErrorContains(t, err, reason)
		assert.Equal(t, before, testdb.FilesIn(t, folder), reason)
	}
}
