//go:build unix

package store_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
)

// withoutRoot makes permissions count until the test ends. That holds for the
// whole process, so the test cannot be parallel.
func withoutRoot(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Setenv("GOTMPDIR", "")
		require.NoError(t, syscall.Seteuid(testdb.Nobody))
		t.Cleanup(func() { require.NoError(t, syscall.Seteuid(0)) })
	}
}

func TestWhatCannotBeWrittenIsRefusedUntouched(t *testing.T) {
	withoutRoot(t)
	path := sqliteFile(t, true, "SELECT 1")
	folder := filepath.Dir(path)

	require.NoError(t, os.Chmod(path, 0o400))
	requireRefusedUntouched(t, path, "the file games.db cannot be written: permission denied")
	require.NoFileExists(t, path+"-shm")
	require.NoError(t, os.Chmod(path, 0o600))

	require.NoError(t, os.Chmod(folder, 0o500))
	requireRefusedUntouched(t, path, "the folder "+folder+" cannot be written: permission denied")
	requireRefusedUntouched(t, filepath.Join(folder, "new.db"), "cannot be written: permission denied")
	require.NoError(t, os.Chmod(folder, 0o700))

	saveBareGame(t, open(t, path))
}

func TestPingAndWritesFailWhileTheFileIsAway(t *testing.T) {
	path := testdb.SQLite(t)
	s := open(t, path)
	require.NoError(t, os.Rename(path, path+".moved"))
	requireUnavailable(t, s.Ping(t.Context()))
	requireUnavailable(t, s.Commit(t.Context(), store.Change{After: bareGame()}))
	require.NoError(t, os.Rename(path+".moved", path))
	require.NoError(t, s.Ping(t.Context()))
}

func TestAFileHasOneServerByWhateverName(t *testing.T) {
	path, links := testdb.SQLite(t), t.TempDir()
	first, err := store.OpenToServe(t.Context(), path)
	require.NoError(t, err)
	require.NoError(t, os.Symlink(path, filepath.Join(links, "file.db")))
	require.NoError(t, os.Symlink(filepath.Dir(path), filepath.Join(links, "folder")))
	t.Chdir(links)
	for _, name := range []string{path, "file.db", "folder/games.db"} {
		_, err := store.OpenToServe(t.Context(), name)
		require.ErrorContains(t, err, "another server is using it", name)
	}

	require.NoError(t, first.Close())
	next, err := store.OpenToServe(t.Context(), "file.db")
	require.NoError(t, err)
	require.NoError(t, next.Close())
}
