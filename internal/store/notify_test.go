package store_test

import (
	"context"
	"errors"
	"maps"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
)

// follow returns what a store hears until the test ends. Each time, the store is
// given an error from failures if one is there.
func follow(t *testing.T, s *store.Store, failures chan error) (heard chan store.Versions, lost chan error) {
	heard, lost = make(chan store.Versions, 100), make(chan error, 100)
	ctx, stop := context.WithCancel(t.Context())
	var following sync.WaitGroup
	following.Go(func() {
		s.Follow(ctx, func(news store.Versions) (err error) {
			if len(failures) > 0 {
				err = <-failures
			}
			heard <- news
			return err
		}, func(err error) { lost <- err })
	})
	t.Cleanup(func() { stop(); following.Wait() })
	require.Nil(t, <-heard, "listening begins with news of everything")
	return heard, lost
}

func TestOnlyCommittedChangesAreNews(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	s := open(t, db)
	heard, lost := follow(t, open(t, db), nil)
	undone := saveBareGame(t, s)
	require.ErrorIs(t, s.Commit(t.Context(), passBy(0, undone), store.Change{After: undone}), store.ErrConflict)
	require.ErrorIs(t, s.Commit(t.Context(), passBy(0, bareGame())), store.ErrConflict)

	var changes []store.Change
	want, got := store.Versions{}, store.Versions{}
	for _, game := range saveAssortedGames(t, s, 400) { // more than one notification holds
		changes, want[game.After.ID] = append(changes, passBy(0, game.After)), 1
	}
	require.NoError(t, s.Commit(t.Context(), changes...))
	for len(got) < len(want) {
		maps.Copy(got, <-heard)
	}
	assert.Equal(t, want, got)
	assert.Empty(t, lost)
}

func TestNewsThatCouldNotBeActedOnComesAgain(t *testing.T) {
	t.Parallel()
	s, failures := open(t, testdb.Postgres(t)), make(chan error, 3)
	heard, lost := follow(t, s, failures)
	for range 3 {
		failures <- errors.New("not now")
	}
	game := saveBareGame(t, s)
	require.NoError(t, s.Commit(t.Context(), passBy(0, game)))
	assert.Equal(t, []store.Versions{{game.ID: 1}, nil, nil, nil}, []store.Versions{<-heard, <-heard, <-heard, <-heard})
	assert.Len(t, lost, 1, "one interruption is reported once")
}
