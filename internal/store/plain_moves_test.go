package store_test

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

func TestPlainMovesShareOneStatementAndKeepTheirOwnOutcomes(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	s, behind := open(t, db), testdb.Connect(t, db)
	heard, _ := follow(t, open(t, db), nil)
	games := saveInBatchOrder(t, s, 41) // more than one insert holds
	stale := games[0]
	stale.Version = 5

	calls, want := []func() error{committing(t, s, passBy(0, stale))}, store.Versions{}
	for _, game := range games[1:] {
		calls, want[game.ID] = append(calls, committing(t, s, passBy(0, game))), 1
	}
	calls = append(calls, committing(t, s, passBy(1, games[1])))
	errs := s.InOneBatch(calls...)()

	assert.ErrorIs(t, errs[0], store.ErrConflict)
	assert.Equal(t, make([]error, 40), errs[1:41])
	assert.ErrorIs(t, errs[41], store.ErrConflict, "a game's second move at one version")
	assert.Equal(t, []models.Move{}, load(t, s, stale.ID).Moves)
	for _, game := range games[1:] {
		rows, change := load(t, s, game.ID), passBy(0, game)
		require.Equal(t, change.After, rows.Game)
		require.Equal(t, change.Moves, rows.Moves)
	}
	// cmin numbers the statement that wrote a row, within its transaction.
	assert.Len(t, testdb.Column[string](t, behind, "SELECT DISTINCT xmin::text || ' ' || cmin::text FROM games WHERE version = 1"), 1)

	got := store.Versions{}
	for len(got) < len(want) {
		maps.Copy(got, <-heard)
	}
	assert.Equal(t, want, got)
}
