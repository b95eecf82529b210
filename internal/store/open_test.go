package store_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/migrations"
)

const fromTheFuture = "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)"

func requireRefusedUntouched(t *testing.T, path, reason string) {
	t.Helper()
	before := testdb.FilesIn(t, filepath.Dir(path))
	_, err := store.OpenToServe(t.Context(), path)
	require.ErrorContains(t, err, reason)
	assert.ErrorContains(t, err, path)
	assert.Equal(t, before, testdb.FilesIn(t, filepath.Dir(path)))
}

// sqliteFile returns a closed database, made by doudizhu or not, after some SQL.
func sqliteFile(t *testing.T, ours bool, statements string) string {
	path := testdb.SQLite(t)
	if ours {
		require.NoError(t, open(t, path).Close())
	}
	behind := testdb.Connect(t, path)
	testdb.Exec(t, behind, statements)
	require.NoError(t, behind.Close())
	return path
}

func TestAFileThatIsNoDatabaseIsRefusedUntouched(t *testing.T) {
	whole, err := os.ReadFile(sqliteFile(t, true, "SELECT 1"))
	require.NoError(t, err)
	for name, content := range map[string]string{
		"one byte": "\n", "a note": "buy milk\n", "a long text": strings.Repeat("buy milk\n", 2000), "cut short": string(whole[:5000]),
	} {
		t.Run(name, func(t *testing.T) {
			path := testdb.SQLite(t)
			require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
			requireRefusedUntouched(t, path, "cannot be read as a SQLite database")
		})
	}
	t.Run("a folder", func(t *testing.T) { requireRefusedUntouched(t, t.TempDir(), "not a plain file") })
}

func TestAnotherProgramsDatabaseIsRefusedUntouched(t *testing.T) {
	const goose = "CREATE TABLE goose_db_version (version_id INTEGER, is_applied BOOLEAN); INSERT INTO goose_db_version VALUES (1, true);"
	for name, statements := range map[string]string{
		"plain":           "CREATE TABLE games (title TEXT)",
		"with a log":      "PRAGMA journal_mode = WAL; CREATE TABLE recipes (title TEXT)",
		"built by goose":  goose + "CREATE TABLE games (title TEXT)",
		"goose's alone":   goose,
		"named like ours": "CREATE TABLE sqliteish (title TEXT)",
	} {
		t.Run(name, func(t *testing.T) { requireRefusedUntouched(t, sqliteFile(t, false, statements), "another program") })
	}
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	requireRefusedUntouched(t, sqliteFile(t, true, fromTheFuture), "a newer doudizhu wrote it (schema 9999")

	t.Run("as a crash left it", func(t *testing.T) {
		live, crashed := testdb.SQLite(t), filepath.Join(t.TempDir(), "crashed")
		open(t, live)
		testdb.Exec(t, testdb.Connect(t, live), fromTheFuture)
		require.NoError(t, os.CopyFS(crashed, os.DirFS(filepath.Dir(live))))
		require.Contains(t, testdb.FilesIn(t, crashed), "games.db-wal")
		requireRefusedUntouched(t, filepath.Join(crashed, "games.db"), "a newer doudizhu wrote it")
	})
}

func TestOnlyAServerMakesADatabase(t *testing.T) {
	path := filepath.Join(t.TempDir(), "斗地主 100% #1.db")
	_, err := store.OpenExisting(t.Context(), path)
	require.ErrorContains(t, err, "no such file")
	assert.Empty(t, testdb.FilesIn(t, filepath.Dir(path)))

	s := open(t, path)
	game := saveBareGame(t, s)
	require.NoError(t, s.Close())
	assert.Len(t, testdb.FilesIn(t, filepath.Dir(path)), 1)
	assert.Equal(t, game, load(t, open(t, path), game.ID).Game)
	if info, err := os.Stat(path); assert.NoError(t, err) && runtime.GOOS != "windows" {
		assert.Equal(t, fs.FileMode(0o600), info.Mode(), "it holds the seeds of live games")
	}

	_, err = store.Open(t.Context(), filepath.Join(t.TempDir(), "missing", "games.db"))
	assert.ErrorContains(t, err, "missing cannot be written")
}

// firstRelease returns a database that has had only the first migration.
func firstRelease(t *testing.T) string {
	first, err := migrations.Files.ReadFile("sqlite/00001_games.sql")
	require.NoError(t, err)
	return sqliteFile(t, false, string(first)+`
		CREATE TABLE goose_db_version (id INTEGER PRIMARY KEY, version_id INTEGER, is_applied INTEGER, tstamp TIMESTAMP DEFAULT (datetime('now')));
		INSERT INTO goose_db_version (version_id, is_applied) VALUES (0, 1), (1, 1);
		INSERT INTO sealed_answers VALUES ('key', '', x'01', 0, 1 << 62);`)
}

func TestAnOlderDatabaseIsBroughtUpToDate(t *testing.T) {
	s := open(t, firstRelease(t))
	kept, err := s.Answer(t.Context(), "key", noon)
	require.NoError(t, err)
	assert.Equal(t, []byte{1}, kept.Sealed)
	assert.NoError(t, s.Commit(t.Context(), playedOut(t, 1).AsNew()), "a finished game needs the later tables")
}

func TestAMistypedAddressIsRefusedWithoutShowingIt(t *testing.T) {
	t.Chdir(t.TempDir())
	// Were one of these ever dialled, it would find an empty folder.
	nowhere := "host=" + filepath.ToSlash(t.TempDir())
	for address, reason := range map[string]string{
		"":                                      "must be the path of a SQLite file, or a postgres:// URL",
		":memory:":                              "must be the path",
		"mysql://me:hunter2@db/games":           "must be the path",
		"postgres:/me:hunter2@db/games":         "must be the path",
		"user=me password=hunter2":              "must be the path",
		"postgres://me:a@hunter2@/d?" + nowhere: "%40 for @",
		"postgres://me:1/hunter2@/d?" + nowhere: "%40 for @",
		"postgres://me:%hunter2@/d?" + nowhere:  "%40 for @",
		"postgres://me:hunter2@/d?connect_timeout=soon&" + nowhere:          "connect_timeout",
		" POSTGRESQL:///d?password=hunter2&connect_timeout=soon&" + nowhere: "connect_timeout",
	} {
		_, err := store.Open(t.Context(), address)
		require.ErrorContains(t, err, reason, address)
		assert.NotContains(t, err.Error(), "hu", address)
	}
	assert.Empty(t, testdb.FilesIn(t, "."))
}
