package database

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

func TestEveryNewConnectionToSQLiteHasItsSettings(t *testing.T) {
	db, err := Address{name: testdb.SQLite(t)}.Open(t.Context(), Creating)
	require.NoError(t, err)
	defer db.Close()
	writes, err := db.writes.DB()
	require.NoError(t, err)
	writes.SetMaxIdleConns(0)
	for pragma, want := range map[string]string{
		"fullfsync": "1", "wal_autocheckpoint": "8000", "synchronous": "2", "journal_mode": "wal", "foreign_keys": "1", "busy_timeout": "2000",
	} {
		assert.Equal(t, []string{want}, testdb.Column[string](t, writes, "PRAGMA "+pragma), pragma)
	}
	assert.Zero(t, writes.Stats().OpenConnections)

	var readerFlushesFully bool // the last connection to close folds the log into the file
	require.NoError(t, db.reads.Raw("PRAGMA fullfsync").Scan(&readerFlushesFully).Error)
	assert.True(t, readerFlushesFully)
}
