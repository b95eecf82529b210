package admin_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
)

// sample returns a SQLite file of the first release, with rows in every table that it had.
func sample(t *testing.T) string {
	content, err := os.ReadFile("../../../testdata/release-1/games.sqlite")
	require.NoError(t, err)
	path := testdb.SQLite(t)
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

func rowCounts(t *testing.T, db string) map[string]int {
	tables := "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('goose_db_version', 'sqlite_sequence')"
	if testdb.IsPostgres(db) {
		tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'goose_db_version'"
	}
	behind, counts := testdb.Connect(t, db), map[string]int{}
	for _, table := range testdb.Column[string](t, behind, tables) {
		counts[table] = testdb.Column[int](t, behind, "SELECT count(*) FROM "+table)[0]
	}
	require.Contains(t, counts, "games")
	return counts
}

func gamesIn(t *testing.T, db string) (games []*store.Rows) {
	s, err := store.OpenExisting(t.Context(), db)
	require.NoError(t, err)
	defer s.Close()
	for id, err := range s.IDs(t.Context(), "") {
		require.NoError(t, err)
		game, err := s.Load(t.Context(), id)
		require.NoError(t, err)
		games = append(games, game)
	}
	return games
}
