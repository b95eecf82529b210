package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// seriesOf returns linked games in which seat 0 has won these scores from seat 1.
func seriesOf(ids []string, scores []int) (games []models.Game) {
	sum := 0
	for i, id := range ids {
		game := bareGame()
		game.ID, game.SeriesGames = id, i
		game.Scores, game.SeriesScores = store.Some(store.JSON([]int{scores[i], -scores[i]})), store.Some(store.JSON([]int{sum, -sum}))
		if sum += scores[i]; i > 0 {
			game.PreviousGameID, games[i-1].NextGameID = store.Some(ids[i-1]), store.Some(id)
		}
		games = append(games, game)
	}
	return games
}

func saveGames(t *testing.T, s *store.Store, games []models.Game) {
	for _, game := range games {
		require.NoError(t, s.Commit(t.Context(), store.Change{After: game}))
	}
}

func deleting(t *testing.T, s *store.Store, id string) func() error {
	return func() error {
		_, err := s.Delete(t.Context(), id)
		return err
	}
}

func assertStored(t *testing.T, s *store.Store, games []models.Game) {
	t.Helper()
	for _, want := range games {
		got := load(t, s, want.ID).Game
		got.Version = want.Version
		assert.Equal(t, want, got)
	}
}

func TestASeriesGoesOnAsIfADeletedGameHadNeverBeenPlayed(t *testing.T) {
	s := open(t, testdb.New(t))
	saveGames(t, s, seriesOf([]string{"a", "b", "c", "d", "e"}, []int{1, 2, 4, 8, 16}))

	changed, err := s.Delete(t.Context(), "c")
	require.NoError(t, err)
	assertStored(t, s, seriesOf([]string{"a", "b", "d", "e"}, []int{1, 2, 8, 16}))
	assert.Subset(t, changed, store.Versions{"b": 1, "d": 1, "e": 1})
	assert.NotContains(t, changed, "a")

	require.NoError(t, deleting(t, s, "a")())
	assertStored(t, s, seriesOf([]string{"b", "d", "e"}, []int{2, 8, 16}))
	require.NoError(t, deleting(t, s, "e")())
	assertStored(t, s, seriesOf([]string{"b", "d"}, []int{2, 8}))
	assert.ErrorIs(t, deleting(t, s, "e")(), store.ErrNotFound)
}

func TestNoDamageToItsSeriesKeepsAGameFromBeingDeleted(t *testing.T) {
	s := open(t, testdb.New(t))
	games := seriesOf([]string{"a", "b", "c", "d"}, []int{1, 2, 4, 8})
	games[0].PreviousGameID, games[0].SeriesScores = store.Some("d"), store.Some("[")
	games[2].SeriesScores, games[1].NextGameID = store.Some("[1]"), store.Some("gone")
	saveGames(t, s, games)
	require.NoError(t, deleting(t, s, "b")())
	assert.Equal(t, store.Some("a"), load(t, s, "c").Game.PreviousGameID)
	assert.Equal(t, store.Some("[5,-5]"), load(t, s, "d").Game.SeriesScores)
}

func TestServersThatDeleteInOneSeriesAgree(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t) + "&deadlock_timeout=1h" // so a deadlock would end in failed writes
	servers := []*store.Store{open(t, db), open(t, db), open(t, db)}
	for range 10 {
		ids := []string{store.NewID(), store.NewID(), store.NewID(), store.NewID(), store.NewID()}
		saveGames(t, servers[0], seriesOf(ids, []int{1, 2, 4, 8, 16}))
		var racing errgroup.Group
		for i, s := range servers {
			racing.Go(deleting(t, s, ids[i+1]))
		}
		require.NoError(t, racing.Wait())
		assertStored(t, servers[0], seriesOf([]string{ids[0], ids[4]}, []int{1, 16}))
	}
}

func TestARematchMadeDuringADeletionLosesTheGameToo(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t) + "&lock_timeout=1min"
	here, there, behind := open(t, db), open(t, db), testdb.Connect(t, db)
	before, after := seriesOf([]string{"a", "b"}, []int{1, 2}), seriesOf([]string{"a", "b", "c"}, []int{1, 2, 4})
	saveGames(t, here, before)
	after[1].Version++
	var racing errgroup.Group
	deleteBeforeTheCommit := func() error {
		return there.Write("later in the batch", func(*gorm.DB) error {
			racing.Go(deleting(t, here, "a"))
			for len(testdb.Column[int](t, behind, "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")) == 0 {
				time.Sleep(5 * time.Millisecond)
			}
			return nil
		})
	}
	rematch := committing(t, there, store.Change{Before: &before[1], After: after[1]}, store.Change{After: after[2]})
	require.Equal(t, []error{nil, nil}, there.InOneBatch(rematch, deleteBeforeTheCommit)())
	require.NoError(t, racing.Wait())
	assertStored(t, here, seriesOf([]string{"b", "c"}, []int{2, 4}))
}
