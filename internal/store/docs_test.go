package store_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

const storagePage = "../../docs/storage.md"

// shownQuery is a command, and the lines that it prints.
var shownQuery = regexp.MustCompile("(?s)```sh\n(sqlite3 [^`]*)```\n\n```text\n([^`]*)```")

// The page shows what its queries give for these games.
func TestTheManualsQueriesPrintWhatItShows(t *testing.T) {
	if _, err := exec.LookPath("sqlite3"); err != nil && os.Getenv("CI") == "" {
		t.Skip("sqlite3 is not installed")
	}
	folder := filepath.Dir(testdb.SQLite(t))
	s := open(t, filepath.Join(folder, "doudizhu.db"))
	page, err := os.ReadFile(storagePage)
	require.NoError(t, err)
	queries := shownQuery.FindAllStringSubmatch(string(page), -1)
	require.Len(t, queries, 5)
	wild, err := engine.OneDeck().With(engine.Options{Wild: new(true)})
	require.NoError(t, err)
	addedBefore := map[int][]engine.Rules{0: engine.Games(), 3: {wild}}
	for i, query := range queries {
		for n := 0; n < 100 && addedBefore[i] != nil; n++ {
			require.NoError(t, s.Commit(t.Context(), playedOutUnder(t, addedBefore[i][n%len(addedBefore[i])], n).AsNew()))
		}
		command := exec.Command("sh", "-c", query[1])
		command.Dir = folder
		printed, err := command.CombinedOutput()
		require.NoError(t, err, "%s", printed)
		assert.Equal(t, query[2], string(printed), query[1])
	}
}
