package review

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// serviceOn returns a service with one game. It calls first before each real review.
func serviceOn(t *testing.T, address string, first func()) (*Service, *replay.Record) {
	games, err := store.Open(t.Context(), address)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, games.Close()) })

	game := &played{setup: engine.Setup{Rules: engine.OneDeck(), Seed: "1"}}
	game.moves = movesOf(t, game.setup, "easy")
	record, err := replay.New(game.setup, game.after(t, len(game.moves)))
	require.NoError(t, err)
	record.ID, record.CreatedAt, record.FinishedAt = store.NewID(), time.Now(), time.Now()
	rows, err := store.RowsOf(record)
	require.NoError(t, err)
	require.NoError(t, games.Commit(t.Context(), rows.AsNew()))

	service := NewService(games, pool.New(1, 0), slog.New(slog.DiscardHandler))
	service.review = func(ctx context.Context, record *replay.Record) (*Review, error) {
		first()
		return OfRecord(ctx, record)
	}
	return service, record
}

func TestManyAskersShareOneReviewEvenIfTheFirstLeaves(t *testing.T) {
	var made atomic.Int32
	begun, proceed := make(chan struct{}, 32), make(chan struct{})
	service, record := serviceOn(t, testdb.New(t), func() {
		made.Add(1)
		begun <- struct{}{}
		<-proceed
	})
	leaving, leave := context.WithCancel(t.Context())
	left := make(chan error)
	go func() {
		_, err := service.JSON(leaving, record)
		left <- err
	}()
	<-begun

	bodies := make([][]byte, 20)
	var askers sync.WaitGroup
	for i := range bodies {
		askers.Go(func() {
			var err error
			bodies[i], err = service.JSON(t.Context(), record)
			assert.NoError(t, err)
		})
	}
	leave()
	require.ErrorIs(t, <-left, context.Canceled)
	close(proceed)
	askers.Wait()

	stored, err := service.JSON(t.Context(), record)
	require.NoError(t, err)
	assert.Contains(t, string(stored), `"accuracy"`)
	for _, body := range bodies {
		assert.Equal(t, stored, body)
	}
	assert.EqualValues(t, 1, made.Load())
}

func TestAPanicFailsOneReviewAndFreesItsCore(t *testing.T) {
	var calls atomic.Int32
	service, record := serviceOn(t, testdb.New(t), func() {
		if calls.Add(1) == 1 {
			panic("oops")
		}
	})
	_, err := service.JSON(t.Context(), record)
	assert.True(t, problem.Is(err, problem.Internal))
	require.ErrorContains(t, err, "oops")
	_, err = service.JSON(t.Context(), record)
	require.NoError(t, err)
}

func TestOnlyAnOlderVersionIsReplaced(t *testing.T) {
	service, record := serviceOn(t, testdb.New(t), func() {})
	afterSaving := func(version int) string {
		require.NoError(t, service.store.SaveReview(t.Context(), models.Review{GameID: record.ID, Version: version, Body: "saved"}))
		body, err := service.JSON(t.Context(), record)
		require.NoError(t, err)
		return string(body)
	}
	made := afterSaving(Version - 1)
	assert.Contains(t, made, `"moves"`)
	assert.Equal(t, made, afterSaving(Version))
	assert.Equal(t, "saved", afterSaving(Version+1))
}

func TestAReviewThatCannotBeStoredIsStillGiven(t *testing.T) {
	service, record := serviceOn(t, testdb.New(t), func() {})
	record.ID = store.NewID() // as if the game were deleted meanwhile
	body, err := service.JSON(t.Context(), record)
	require.NoError(t, err)
	assert.Contains(t, string(body), `"moves"`)
	stored, err := service.store.Review(t.Context(), record.ID, Version)
	require.NoError(t, err)
	assert.Nil(t, stored)
}

func TestAReviewGoesWithItsGame(t *testing.T) {
	address := testdb.New(t)
	service, record := serviceOn(t, address, func() {})
	_, err := service.JSON(t.Context(), record)
	require.NoError(t, err)
	isStored := func() bool {
		body, err := service.store.Review(t.Context(), record.ID, Version)
		require.NoError(t, err)
		return body != nil
	}
	require.True(t, isStored())
	deletion := "DELETE FROM games"
	if !testdb.IsPostgres(address) {
		deletion = "PRAGMA foreign_keys = ON; " + deletion
	}
	_, err = testdb.Connect(t, address).Exec(deletion)
	require.NoError(t, err)
	assert.False(t, isStored())
}
