// Package testdb gives each test a real database of its own: a SQLite file, or
// with DOUDIZHU_TEST_DB=postgres a database in a cluster that the tests start.
package testdb

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // registers itself
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/store/sqlitedriver"
)

// New returns the address of an empty database, for store.Open and --db.
func New(t testing.TB) string {
	kind := strings.ToLower(os.Getenv("DOUDIZHU_TEST_DB"))
	if kind == "postgres" {
		require.NoError(t, findPostgres())
		return Postgres(t)
	}
	require.Contains(t, []string{"", "sqlite"}, kind, "DOUDIZHU_TEST_DB must be sqlite or postgres")
	return SQLite(t)
}

// SQLite is [New] for a test that is about SQLite alone.
func SQLite(t testing.TB) string { return filepath.Join(t.TempDir(), "games.db") }

// IsPostgres tells the two kinds of address apart.
func IsPostgres(address string) bool { return strings.HasPrefix(address, "postgres://") }

// Connect opens a database behind the store's back, to look at rows or spoil them.
// Write placeholders as $1, $2, in that order.
func Connect(t testing.TB, address string) *sql.DB {
	db, err := connect(address)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

func connect(address string) (*sql.DB, error) {
	if IsPostgres(address) {
		return sql.Open("pgx", address)
	}
	return sqlitedriver.Open(address, "_busy_timeout=5000")
}

// Lock keeps everybody else from changing games, until unlock or the test's end.
func Lock(t testing.TB, address string) (unlock func()) {
	tx, err := Connect(t, address).Begin()
	require.NoError(t, err)
	unlock = func() { _ = tx.Rollback() }
	t.Cleanup(unlock)
	statement := "UPDATE games SET seq = 0 WHERE id = ''"
	if IsPostgres(address) {
		statement = "LOCK TABLE games IN EXCLUSIVE MODE"
	}
	_, err = tx.Exec(statement)
	require.NoError(t, err)
	return unlock
}
