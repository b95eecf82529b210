package store_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
)

func TestMovesShareTheirRoundTripsAndAGameIsReadInOne(t *testing.T) {
	t.Parallel()
	network := testdb.NewRelay(t, testdb.Postgres(t))
	s := open(t, network.Address)
	game := saveBareGame(t, s)
	load(t, s, game.ID) // connects, and prepares
	const ping = 1      // of a connection that has been idle
	assert.Contains(t, []int{1, 1 + ping}, network.RoundTrips(func() { load(t, s, game.ID) }))

	require.NoError(t, s.Commit(t.Context(), passBy(0, game)))
	var calls []func() error
	for range 50 {
		calls = append(calls, committing(t, s, passBy(0, saveBareGame(t, s))))
	}
	finish := s.InOneBatch(calls...)
	trips := network.RoundTrips(func() { assert.Equal(t, make([]error, 50), finish()) })
	assert.Contains(t, []int{5, 5 + ping}, trips, "the COMMIT of the batch before, then BEGIN, the moves, the news and COMMIT")
}

func TestSlowMovesInOneTripAreNoHang(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	s, behind := open(t, db), testdb.Connect(t, db)
	execute(t, behind, "CREATE FUNCTION slow() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(1); RETURN NEW; END' LANGUAGE plpgsql")
	execute(t, behind, "CREATE TRIGGER slow BEFORE INSERT ON moves FOR EACH ROW EXECUTE FUNCTION slow()")
	var calls []func() error
	for range 6 { // longer in all than PostgreSQL may be silent
		calls = append(calls, committing(t, s, passBy(0, saveBareGame(t, s))))
	}
	assert.Equal(t, make([]error, 6), s.InOneBatch(calls...)())
}

func TestAMoveThatCannotBeSentFailsAlone(t *testing.T) {
	t.Parallel()
	s := open(t, testdb.Postgres(t))
	var calls []func() error
	for i, game := range saveInBatchOrder(t, s, 4) {
		change := passBy(0, game)
		if i == 2 {
			change.Moves[0].Rank = store.Some(int64(1 << 40)) // too large for its column
		}
		calls = append(calls, committing(t, s, change))
	}
	errs := s.InOneBatch(calls...)()
	requireUnavailable(t, errs[2])
	assert.Equal(t, []error{nil, nil, errs[2], nil}, errs)
}

func TestAReadThatFailsEndsItsTransaction(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	s, behind := open(t, db), testdb.Connect(t, db)
	game := saveBareGame(t, s)
	load(t, s, game.ID)
	_, err := s.Load(t.Context(), "text cannot hold \x00")
	requireUnavailable(t, err)
	assert.Equal(t, []string{"idle"}, column[string](t, behind,
		"SELECT DISTINCT state FROM pg_stat_activity WHERE application_name = 'doudizhu' AND datname = current_database()"))
}
