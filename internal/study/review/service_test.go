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
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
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
	service.review = func(ctx context.Context, record *replay.Record, graded func()) (*wire.Review, error) {
		first()
		return slight.ofRecord(ctx, record, graded)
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
		_, err := service.Review(leaving, record, phrase.English)
		left <- err
	}()
	<-begun

	bodies := make([]*wire.Review, 20)
	var askers sync.WaitGroup
	for i := range bodies {
		askers.Go(func() {
			var err error
			bodies[i], err = service.Review(t.Context(), record, phrase.English)
			assert.NoError(t, err)
		})
	}
	leave()
	require.ErrorIs(t, <-left, context.Canceled)
	close(proceed)
	askers.Wait()

	stored, err := service.Review(t.Context(), record, phrase.English)
	require.NoError(t, err)
	assert.NotNil(t, stored.Seats[0].Accuracy)
	for _, body := range bodies {
		assert.Equal(t, stored, body)
	}
	assert.EqualValues(t, 1, made.Load())
}

func TestAWildGameIsRefusedBeforeAnyWork(t *testing.T) {
	service, record := serviceOn(t, testdb.New(t), func() { t.Error("a review was begun") })
	record.Options.Wild = new(true)
	_, reviewErr := service.Review(t.Context(), record, phrase.English)
	_, progressErr := service.Progress(t.Context(), record)
	_, tryErr := service.Try(t.Context(), record, 0, &wire.NewMove{}, phrase.English)
	setup, err := record.Setup()
	require.NoError(t, err)
	_, ofErr := Of(t.Context(), setup, nil)
	for _, err := range []error{reviewErr, progressErr, tryErr, ofErr} {
		assert.True(t, problem.Is(err, problem.NoNetwork), err)
	}
}

func TestProgressCountsTheMovesGradedSoFar(t *testing.T) {
	service, record := serviceOn(t, testdb.New(t), func() {})
	var seen, want []int
	look := func() {
		progress, err := service.Progress(t.Context(), record)
		assert.NoError(t, err)
		seen = append(seen, progress.Done)
	}
	service.review = func(ctx context.Context, record *replay.Record, graded func()) (*wire.Review, error) {
		return slight.ofRecord(ctx, record, func() { look(); graded() })
	}
	_, err := service.Review(t.Context(), record, phrase.English)
	require.NoError(t, err)
	look()
	for done := range len(record.Moves) + 1 {
		want = append(want, done)
	}
	assert.Equal(t, want, seen)
}

func TestAPanicFailsOneReviewAndFreesItsCore(t *testing.T) {
	var calls atomic.Int32
	service, record := serviceOn(t, testdb.New(t), func() {
		if calls.Add(1) == 1 {
			panic("oops")
		}
	})
	_, err := service.Review(t.Context(), record, phrase.English)
	assert.True(t, problem.Is(err, problem.Internal))
	require.ErrorContains(t, err, "oops")
	_, err = service.Review(t.Context(), record, phrase.English)
	require.NoError(t, err)
}

func TestAStoredReviewIsMadeAgainOnlyIfItIsOlderOrCannotBeRead(t *testing.T) {
	const whole = `{"moves": [{"reason": {"code": "beat_partner", "text": "It beats…", "params": {"against": "TT"}}}]}`
	const cutShort = `{"moves": [`
	for _, test := range []struct {
		version int
		body    string
		kept    bool
	}{{Version - 1, whole, false}, {Version, cutShort, false}, {Version, whole, true}, {Version + 1, whole, true}} {
		var made atomic.Int32
		service, record := serviceOn(t, testdb.New(t), func() { made.Add(1) })
		require.NoError(t, service.store.SaveReview(t.Context(), models.Review{GameID: record.ID, Version: test.version, Body: test.body}))
		require.NoError(t, service.store.SaveReview(t.Context(), models.Review{GameID: record.ID, Version: test.version - 1, Body: "older"}))
		for range 2 {
			review, err := service.Review(t.Context(), record, phrase.Chinese)
			require.NoError(t, err)
			if test.kept {
				assert.Equal(t, "压了队友的 10 10，本该让他走。", review.Moves[0].Reason.Text)
				assert.Zero(t, made.Load())
			} else {
				assert.Len(t, review.Moves, len(record.Moves))
				assert.EqualValues(t, 1, made.Load())
			}
		}
	}
}

func TestAReviewThatCannotBeStoredIsStillGiven(t *testing.T) {
	service, record := serviceOn(t, testdb.New(t), func() {})
	record.ID = store.NewID() // as if the game were deleted meanwhile
	body, err := service.Review(t.Context(), record, phrase.English)
	require.NoError(t, err)
	assert.Len(t, body.Moves, len(record.Moves))
	stored, err := service.store.Review(t.Context(), record.ID, Version)
	require.NoError(t, err)
	assert.Nil(t, stored)
}

func TestAReviewGoesWithItsGame(t *testing.T) {
	address := testdb.New(t)
	service, record := serviceOn(t, address, func() {})
	_, err := service.Review(t.Context(), record, phrase.English)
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

// account is a client's budget, which keeps what it is charged.
type account struct {
	refusal error
	paid    []time.Duration
}

func (a *account) IsLow() bool { return false }

func (a *account) Admit() (func(time.Duration), error) {
	return func(took time.Duration) { a.paid = append(a.paid, took) }, a.refusal
}

func TestAskersShareAReviewsCostAndNoneAnswersForAnothersDebt(t *testing.T) {
	proceed := make(chan struct{})
	service, record := serviceOn(t, testdb.New(t), func() { <-proceed })
	ask := func(client *account) error {
		_, err := service.Review(pool.WithBudget(t.Context(), client), record, phrase.English)
		return err
	}
	inDebt := &account{refusal: problem.RateLimited}
	require.ErrorIs(t, ask(inDebt), problem.RateLimited)

	var first, second account
	var askers sync.WaitGroup
	began := time.Now()
	askers.Go(func() { assert.NoError(t, ask(&first)) })
	askers.Go(func() { assert.NoError(t, ask(&second)) })
	require.Eventually(t, func() bool {
		service.mu.Lock()
		defer service.mu.Unlock()
		return service.flights[record.ID] != nil && len(service.flights[record.ID].payers) == 2
	}, time.Minute, time.Millisecond)
	assert.ErrorIs(t, ask(inDebt), problem.RateLimited, "it cannot ride along")
	close(proceed)
	askers.Wait()

	require.Len(t, first.paid, 1)
	assert.Positive(t, first.paid[0])
	assert.Equal(t, first.paid, second.paid)
	assert.LessOrEqual(t, first.paid[0]+second.paid[0], time.Since(began), "the work is paid for once")
	assert.NoError(t, ask(inDebt), "a stored review is free")
	assert.Empty(t, inDebt.paid)
}
