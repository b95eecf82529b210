// Package testdb gives each test a real database of its own.
package testdb

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"gorm.io/driver/sqlite"
)

// New returns the address of an empty database, for store.Open and --db.
func New(t testing.TB) string { return filepath.Join(t.TempDir(), "games.db") }

// Connect opens a database behind the store's back, to look at rows or spoil them.
// Write placeholders as $1, $2.
func Connect(t testing.TB, address string) *sql.DB {
	db, err := sql.Open(sqlite.DriverName, "file:"+address+"?_busy_timeout=5000")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}
