package store_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

func TestWritesThatWaitShareOneTransaction(t *testing.T) {
	s := open(t, testdb.New(t))
	transactions := map[gorm.ConnPool]int{}
	note := func() error {
		return s.Write("", func(tx *gorm.DB) error { transactions[tx.Statement.ConnPool]++; return nil })
	}
	assert.Equal(t, make([]error, 50), s.InOneBatch(slices.Repeat([]func() error{note}, 50)...)())
	assert.Len(t, transactions, 1)
}

func TestABadWriteDoesNotFailItsBatchMates(t *testing.T) {
	s := open(t, testdb.New(t))
	games := saveInBatchOrder(t, s, 7)
	doubled, stale := passBy(0, games[1]), passBy(0, games[3])
	doubled.Moves = append(doubled.Moves, doubled.Moves[0])
	stale.Before.Version = 5

	errs := s.InOneBatch(
		committing(t, s, passBy(0, games[0])), committing(t, s, doubled),
		committing(t, s, passBy(0, games[2])), committing(t, s, stale),
		committing(t, s, passBy(0, games[4])),
		func() error { return s.Write(games[5].ID, func(*gorm.DB) error { panic("a bug") }) },
		committing(t, s, passBy(0, games[6])),
	)()
	requireUnavailable(t, errs[1])
	assert.ErrorIs(t, errs[3], store.ErrConflict)
	assert.True(t, problem.Is(errs[5], problem.Internal))
	for i, game := range games {
		rows := load(t, s, game.ID)
		if i%2 == 0 {
			assert.NoError(t, errs[i])
			assert.Equal(t, passBy(0, game).After, rows.Game)
			assert.Len(t, rows.Moves, 1)
		} else {
			assert.Equal(t, game, rows.Game)
			assert.Empty(t, rows.Moves)
		}
	}
	assert.NoError(t, s.Ping(t.Context()))
}

func TestEachMoveInARowOfThemHasItsOwnOutcome(t *testing.T) {
	db := testdb.New(t)
	s, behind := open(t, db), testdb.Connect(t, db)
	games := saveInBatchOrder(t, s, 9)
	const made, stale, broken = 'm', 's', 'b'
	const outcomes = "bmsbmmsmb"
	var calls []func() error
	for i, game := range games {
		switch outcomes[i] {
		case stale:
			game.Version = 5
		case broken:
			testdb.Exec(t, behind, "INSERT INTO moves (game_id, seq, seat, action) VALUES ($1, 0, 2, 'pass')", game.ID)
		}
		calls = append(calls, committing(t, s, passBy(1, game)))
	}
	for i, err := range s.InOneBatch(calls...)() {
		rows, change := load(t, s, games[i].ID), passBy(1, games[i])
		switch outcomes[i] {
		case made:
			assert.NoError(t, err)
			assert.Equal(t, change.After, rows.Game)
			assert.Equal(t, change.Moves, rows.Moves)
		case stale:
			assert.ErrorIs(t, err, store.ErrConflict)
			assert.Equal(t, games[i], rows.Game)
			assert.Empty(t, rows.Moves)
		case broken:
			requireUnavailable(t, err)
			assert.Equal(t, games[i], rows.Game)
		}
	}
}

func TestAGameIsReadAtOneVersionWhileItMoves(t *testing.T) {
	s := open(t, testdb.New(t))
	game := saveBareGame(t, s)
	id, done := game.ID, make(chan error, 1)
	go func() {
		var err error
		for ; err == nil && game.Seq < 200; game = passBy(0, game).After {
			err = s.Commit(t.Context(), passBy(0, game))
		}
		done <- err
	}()
	for len(done) == 0 {
		rows := load(t, s, id)
		require.Len(t, rows.Moves, rows.Game.Seq)
	}
	assert.NoError(t, <-done)
}

func TestOnlyTheFirstChangeOfAVersionIsMade(t *testing.T) {
	s := open(t, testdb.New(t))
	for _, phase := range []string{"bidding", "playing"} { // a plain move has a statement of its own
		game := saveBareGame(t, s)
		first, second := passBy(0, game), passBy(1, game)
		first.After.Phase, second.After.Phase = phase, phase
		errs := s.InOneBatch(committing(t, s, first), committing(t, s, second), committing(t, s, store.Change{After: game}))()
		assert.Equal(t, []error{nil, store.ErrConflict, store.ErrConflict}, errs)
		rows := load(t, s, game.ID)
		assert.Equal(t, first.After, rows.Game)
		assert.Equal(t, first.Moves, rows.Moves)
	}
	assert.ErrorIs(t, s.Commit(t.Context(), passBy(0, bareGame())), store.ErrConflict, "it was never stored")
}

func TestTheLoserOfAKeyCanReadItsWinnerAtOnce(t *testing.T) {
	s := open(t, testdb.New(t))
	create := func() error {
		return s.Commit(t.Context(), store.Change{After: bareGame(), Answer: answerTo("a key", noon)})
	}
	var seen *models.SealedAnswer
	createThenRecall := func() error {
		err := create()
		seen, _ = s.Answer(t.Context(), "a key", noon)
		return err
	}
	holdUpTheCommit := func() error {
		return s.Write("later in the batch", func(*gorm.DB) error { time.Sleep(100 * time.Millisecond); return nil })
	}
	assert.Equal(t, []error{nil, store.ErrConflict, nil}, s.InOneBatch(create, createThenRecall, holdUpTheCommit)())
	assert.Equal(t, answerTo("a key", noon), seen)
}

func TestAChangeCanSetColumnsBackToZero(t *testing.T) {
	s := open(t, testdb.New(t))
	zero := bareGame()
	full := zero
	full.Public, full.OpenSeats, full.DueAt = true, 2, store.Some(int64(7))
	seat := models.Seat{GameID: zero.ID, Name: store.Some("Ann"), Ready: true, MissedTurns: 1}
	require.NoError(t, s.Commit(t.Context(), store.Change{After: full, Seats: []models.Seat{seat}}))

	zero.Version, zero.Landlord = 1, store.Some(int64(0))
	emptied := []models.Seat{{GameID: zero.ID}}
	require.NoError(t, s.Commit(t.Context(), store.Change{Before: &full, After: zero, Seats: emptied}))
	assert.Equal(t, zero, load(t, s, zero.ID).Game)
	assert.Equal(t, emptied, load(t, s, zero.ID).Seats)
}

func TestAMoveCanSetAndClearEveryKindOfColumn(t *testing.T) {
	s := open(t, testdb.New(t))
	bare := saveBareGame(t, s)
	set := passBy(0, bare)
	set.After.Public, set.After.Bid, set.After.Phase = true, 3, "playing"
	set.After.DueAt, set.After.Landlord, set.After.Reason = store.Some(noon.UnixMicro()), store.Some(int64(0)), store.Some("'; --")
	played := playedOut(t, 1).Moves
	set.Moves[0] = played[len(played)-1]
	set.Moves[0].GameID, set.Moves[0].Seq = bare.ID, 0
	cleared := passBy(1, set.After)
	cleared.After = bare
	cleared.After.Seq, cleared.After.Version = 2, 2
	for _, change := range []store.Change{set, cleared} {
		require.NoError(t, s.Commit(t.Context(), change))
		assert.Equal(t, change.After, load(t, s, bare.ID).Game)
	}
	assert.Equal(t, slices.Concat(set.Moves, cleared.Moves), load(t, s, bare.ID).Moves)
}

func TestACommitIsAllOrNothing(t *testing.T) {
	s := open(t, testdb.New(t))
	game, other, finished := saveBareGame(t, s), saveBareGame(t, s), playedOut(t, 1)
	require.NoError(t, s.SaveAnswer(t.Context(), *answerTo("taken", noon)))
	answered := passBy(0, other)
	answered.Answer = answerTo("taken", noon)

	for _, last := range []store.Change{{After: other}, answered} {
		require.ErrorIs(t, s.Commit(t.Context(), passBy(0, game), finished.AsNew(), last), store.ErrConflict)
		assert.Equal(t, game, load(t, s, game.ID).Game)
		assert.Empty(t, load(t, s, game.ID).Moves)
		assert.Equal(t, other, load(t, s, other.ID).Game)
		_, err := s.Version(t.Context(), finished.Game.ID)
		assert.ErrorIs(t, err, store.ErrNotFound)
	}
	assert.NoError(t, s.Commit(t.Context()))
}

func TestAQueuedWriteOutlivesItsRequest(t *testing.T) {
	s := open(t, testdb.New(t))
	change := passBy(0, saveBareGame(t, s))
	request, hangUp := context.WithCancel(t.Context())
	finish := s.InOneBatch(func() error { return s.Commit(request, change) })
	hangUp()
	require.NoError(t, finish()[0])
	assert.Equal(t, change.After, load(t, s, change.After.ID).Game)

	require.NoError(t, s.Close())
	requireUnavailable(t, s.Commit(t.Context(), passBy(1, change.After)))
}

func TestAKeyIsFreeAgainOnceItsAnswerExpires(t *testing.T) {
	s, ctx, later := open(t, testdb.New(t)), t.Context(), noon.Add(time.Hour)
	recall := func(key string, at time.Time) *models.SealedAnswer {
		answer, err := s.Answer(ctx, key, at)
		require.NoError(t, err)
		return answer
	}
	require.NoError(t, s.SaveAnswer(ctx, *answerTo("reused", noon)))
	require.NoError(t, s.SaveAnswer(ctx, *answerTo("forgotten", noon)))
	assert.ErrorIs(t, s.SaveAnswer(ctx, *answerTo("reused", later.Add(-time.Microsecond))), store.ErrConflict)
	assert.Equal(t, answerTo("reused", noon), recall("reused", noon))
	assert.Nil(t, recall("reused", later))

	require.NoError(t, s.SaveAnswer(ctx, *answerTo("reused", later)))
	require.NoError(t, s.ForgetAnswers(ctx, later))
	assert.Equal(t, answerTo("reused", later), recall("reused", later))
	assert.Nil(t, recall("forgotten", noon))
}

func TestFinishedGamesReadBackWithTotalsThatCountTheirMoves(t *testing.T) {
	db := testdb.New(t)
	s, behind := open(t, db), testdb.Connect(t, db)
	for n := range 20 {
		rows := playedOut(t, n)
		require.NoError(t, s.Commit(t.Context(), rows.AsNew()))
		stored := load(t, s, rows.Game.ID)
		require.Equal(t, rows, stored)
		require.NoError(t, stored.Verify())

		result, err := store.Result(&stored.Game)
		require.NoError(t, err)
		for seat, total := range stored.Totals {
			isLandlord := stored.Game.Landlord == store.Some(int64(seat))
			assert.Equal(t, result.Scores[seat], total.Score)
			assert.Equal(t, isLandlord, total.Landlord)
			assert.Equal(t, result.Winner != nil && isLandlord == (*result.Winner == engine.Landlord), total.Won)
		}
	}
	kinds := testdb.Column[string](t, behind, "SELECT DISTINCT kind FROM moves WHERE kind IS NOT NULL")
	require.GreaterOrEqual(t, len(kinds), 10)
	for _, kind := range kinds {
		assert.Empty(t, testdb.Column[string](t, behind, `SELECT game_id FROM seat_totals t WHERE `+kind+` <>
			(SELECT count(*) FROM moves m WHERE m.game_id = t.game_id AND m.seat = t.seat AND m.kind = $1)`, kind), kind)
	}
}

func TestAFullQueueHoldsBackAWriteUntilItGivesUp(t *testing.T) {
	s := open(t, testdb.New(t))
	nothing := func() error { return s.Write("", func(*gorm.DB) error { return nil }) }
	finish := s.InOneBatch(slices.Repeat([]func() error{nothing}, s.QueueSize())...)
	impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	assert.ErrorIs(t, s.Commit(impatient, store.Change{After: bareGame()}), context.DeadlineExceeded)
	assert.Equal(t, make([]error, s.QueueSize()), finish())
}

func TestClosingFinishesTheWritesThatWait(t *testing.T) {
	db := testdb.New(t)
	s := open(t, db)
	change, closed := passBy(0, saveBareGame(t, s)), make(chan error)
	finish := s.InOneBatch(committing(t, s, change))
	go func() { closed <- s.Close() }()
	require.NoError(t, finish()[0])
	require.NoError(t, <-closed)
	assert.Equal(t, change.After, load(t, open(t, db), change.After.ID).Game)
}
