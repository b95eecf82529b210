package store_test

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

func quietly(int64) func() { return func() {} }

// fullDatabase has rows in every table.
func fullDatabase(t *testing.T) (path string, s *store.Store, games []*store.Rows) {
	path = testdb.SQLite(t)
	s = open(t, path)
	for n := range 4 {
		games = append(games, playedOut(t, n))
		require.NoError(t, s.Commit(t.Context(), games[n].AsNew()))
	}
	require.NoError(t, s.SaveAnswer(t.Context(), *answerTo("key", noon)))
	require.NoError(t, s.SaveReview(t.Context(), models.Review{GameID: games[0].Game.ID, Version: 1, Body: "{}"}))
	return path, s, games
}

func rowCounts(t *testing.T, db string) map[string]int {
	behind, counts := testdb.Connect(t, db), map[string]int{}
	for _, c := range modelColumns(t) {
		if c.Key {
			counts[c.Table] = column[int](t, behind, "SELECT count(*) FROM "+c.Table)[0]
		}
	}
	return counts
}

func TestCopyBringsEveryTable(t *testing.T) {
	t.Parallel()
	target := testdb.Postgres(t)
	path, source, games := fullDatabase(t)
	var stepsLeft int64
	require.NoError(t, source.CopyTo(t.Context(), target, func(rows int64) func() {
		stepsLeft = 2 * rows
		return func() { stepsLeft-- }
	}))
	assert.Zero(t, stepsLeft)
	want := rowCounts(t, path)
	for table, rows := range want {
		require.NotZero(t, rows, "fullDatabase must fill %s", table)
	}
	assert.Equal(t, want, rowCounts(t, target))

	copied := open(t, target)
	for _, game := range games {
		assert.Equal(t, game, load(t, copied, game.Game.ID))
	}
	answer, err := copied.Answer(t.Context(), "key", noon)
	require.NoError(t, err)
	assert.Equal(t, answerTo("key", noon), answer)

	assert.ErrorContains(t, source.CopyTo(t.Context(), target, quietly), "it is not empty")
	assert.Equal(t, want, rowCounts(t, target))
	assert.ErrorContains(t, source.CopyTo(t.Context(), path, quietly), "give a postgres:// URL")
	assert.ErrorContains(t, copied.CopyTo(t.Context(), target, quietly), "copy reads a SQLite file")
}

func TestACopyThatFailsLeavesNoRowAndCanBeRunAgain(t *testing.T) {
	t.Parallel()
	target := testdb.Postgres(t)
	path, source, _ := fullDatabase(t)
	from, to := testdb.Connect(t, path), testdb.Connect(t, target)
	requireNothingCopied := func(err error, reason string) {
		t.Helper()
		require.ErrorContains(t, err, reason)
		for table, rows := range rowCounts(t, target) {
			require.Zero(t, rows, table)
		}
	}

	interrupted, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	requireNothingCopied(source.CopyTo(interrupted, target, func(left int64) func() {
		return func() {
			if left--; left == 0 {
				interrupt()
			}
		}
	}), "nothing was copied")

	execute(t, from, "CREATE TABLE notes (text TEXT)")
	requireNothingCopied(source.CopyTo(t.Context(), target, quietly), `"notes" does not exist`)
	execute(t, from, "DROP TABLE notes")

	execute(t, to, `CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.version := 2; RETURN NEW; END';
		CREATE TRIGGER spoil BEFORE INSERT ON reviews FOR EACH ROW EXECUTE FUNCTION spoil()`)
	requireNothingCopied(source.CopyTo(t.Context(), target, quietly), "reviews: its rows do not read back as they were written")
	execute(t, to, "DROP TRIGGER spoil ON reviews")

	require.NoError(t, source.CopyTo(t.Context(), target, quietly))
	assert.Equal(t, rowCounts(t, path), rowCounts(t, target))
}

func TestABackupHoldsEveryTableWhileTheDatabaseIsLocked(t *testing.T) {
	path, _, games := fullDatabase(t)
	testdb.Lock(t, path)
	file := filepath.Join(t.TempDir(), "it's 100%.db")
	count, err := store.Backup(t.Context(), path, file)
	require.NoError(t, err)
	assert.Len(t, games, int(count))
	assert.Len(t, filesIn(t, filepath.Dir(file)), 1)
	assert.Equal(t, rowCounts(t, path), rowCounts(t, file))
	assert.Equal(t, games[1], load(t, open(t, file), games[1].Game.ID))
}

func TestABackupNeverUpgradesItsSource(t *testing.T) {
	for _, path := range []string{firstRelease(t), sqliteFile(t, true, fromTheFuture)} {
		before := filesIn(t, filepath.Dir(path))
		_, err := store.Backup(t.Context(), path, testdb.SQLite(t))
		require.NoError(t, err)
		assert.Equal(t, before, filesIn(t, filepath.Dir(path)))
	}
}

func TestABackupThatIsRefusedWritesNothing(t *testing.T) {
	good, taken := sqliteFile(t, true, "SELECT 1"), sqliteFile(t, false, "CREATE TABLE recipes (title TEXT)")
	folder := filepath.Dir(taken)
	free, before := filepath.Join(folder, "backup.db"), filesIn(t, folder)
	for reason, paths := range map[string][2]string{
		"never overwrites":  {good, taken},
		"no such file":      {testdb.SQLite(t), free},
		"another program":   {taken, free},
		"cannot be written": {good, filepath.Join(folder, "missing", "backup.db")},
		"give the path":     {good, ""},
		"pg_dump":           {"postgres:///games?host=" + filepath.ToSlash(folder), free},
	} {
		_, err := store.Backup(t.Context(), paths[0], paths[1])
		assert.ErrorContains(t, err, reason)
		assert.Equal(t, before, filesIn(t, folder), reason)
	}
}
