package store_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
)

func TestALongLineOfWritesWaitsForALockOnlyOnce(t *testing.T) {
	t.Parallel()
	db := testdb.New(t)
	s := open(t, db)
	game := saveBareGame(t, s)
	unlock := testdb.Lock(t, db)

	const writes = 600 // more than two batches
	failures := make(chan error)
	for range writes {
		go func() {
			failures <- s.Write("", func(tx *gorm.DB) error { return tx.Exec("UPDATE games SET seq = 99").Error })
		}()
	}
	requireUnavailable(t, <-failures)
	requireUnavailable(t, <-failures)
	unlock() // a write that was still waiting its turn would now go through
	for range writes - 2 {
		requireUnavailable(t, <-failures)
	}
	assert.Equal(t, game, load(t, s, game.ID).Game)
	require.NoError(t, s.Ping(t.Context()))
	assert.NoError(t, s.Commit(t.Context(), store.Change{After: bareGame()}))
	assert.Empty(t, testdb.Column[string](t, testdb.Connect(t, db), "SELECT key_hash FROM sealed_answers"), "Ping leaves no row")
}
