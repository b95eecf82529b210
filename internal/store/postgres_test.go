package store_test

import (
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/migrations"
	"github.com/doudizhu/doudizhu/models"
)

const postgresTables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"

func TestServersThatStartTogetherMigrateOnce(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	var starting errgroup.Group
	for range 6 {
		starting.Go(func() error {
			s, err := store.Open(t.Context(), db)
			if err != nil {
				return err
			}
			return s.Close()
		})
	}
	require.NoError(t, starting.Wait())
	files, err := migrations.Files.ReadDir("postgres")
	require.NoError(t, err)
	assert.Len(t, testdb.Column[int](t, testdb.Connect(t, db), "SELECT version_id FROM goose_db_version WHERE version_id > 0"), len(files))
}

func TestAPostgresThatCannotBeUsedIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	foreign, newer, empty := testdb.Postgres(t), testdb.Postgres(t), testdb.Postgres(t)
	testdb.Exec(t, testdb.Connect(t, foreign), "CREATE TABLE recipes (title TEXT)")
	open(t, newer)
	testdb.Exec(t, testdb.Connect(t, newer), fromTheFuture)

	for db, reason := range map[string]string{
		foreign: "another program",
		newer:   "a newer doudizhu wrote it",
		empty + "&default_transaction_read_only=on":              "it is read-only",
		testdb.Postgres(t, "ENCODING LATIN1 TEMPLATE template0"): "its encoding is LATIN1",
	} {
		behind := testdb.Connect(t, db)
		before := testdb.Column[string](t, behind, postgresTables)
		_, err := store.Open(t.Context(), db)
		require.ErrorContains(t, err, reason)
		assert.NotContains(t, err.Error(), testdb.Password)
		assert.Equal(t, before, testdb.Column[string](t, behind, postgresTables))
	}

	_, err := store.OpenExisting(t.Context(), empty)
	assert.ErrorContains(t, err, "it is empty")
	assert.Empty(t, testdb.Column[string](t, testdb.Connect(t, empty), postgresTables))
	_, err = store.Open(t.Context(), strings.Replace(empty, "/test_", "/missing_", 1))
	require.ErrorContains(t, err, "does not exist")
	assert.NotContains(t, err.Error(), testdb.Password)
}

func TestWritesAreDurableWhateverPostgresIsSetTo(t *testing.T) {
	t.Parallel()
	for set, want := range map[string]string{"off": "on", "remote_apply": "remote_apply"} {
		var got string
		s := open(t, testdb.Postgres(t)+"&synchronous_commit="+set)
		require.NoError(t, s.Write("", func(tx *gorm.DB) error { return tx.Raw("SHOW synchronous_commit").Scan(&got).Error }))
		assert.Equal(t, want, got)
	}
}

func TestServersThatRaceInOppositeOrdersNeverDeadlock(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t) + "&deadlock_timeout=1h" // so a deadlock would end in failed writes
	servers := []*store.Store{open(t, db), open(t, db)}
	calls := make([][]func() error, 2)
	for range 30 {
		game, secret := saveBareGame(t, servers[0]), store.NewID()
		for i, s := range servers {
			imported := bareGame()
			imported.ImportHash = store.Some(secret)
			calls[i] = append(calls[i], committing(t, s, passBy(i, game)), committing(t, s, store.Change{After: imported}),
				committing(t, s, store.Change{After: bareGame(), Answer: answerTo(store.Hash(secret), noon)}))
		}
	}
	slices.Reverse(calls[1])
	var racing sync.WaitGroup
	errs := make([][]error, 2)
	for i, finish := range []func() []error{servers[0].InOneBatch(calls[0]...), servers[1].InOneBatch(calls[1]...)} {
		racing.Go(func() { errs[i] = finish() })
	}
	racing.Wait()
	slices.Reverse(errs[1])
	for i := range errs[0] {
		assert.ElementsMatch(t, []error{nil, store.ErrConflict}, []error{errs[0][i], errs[1][i]})
	}
}

func TestABatchThatLosesADeadlockIsRunAgain(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	s, behind := open(t, db+"&deadlock_timeout=2s&lock_timeout=0"), testdb.Connect(t, db+"&deadlock_timeout=1h")
	first, second := saveBareGame(t, s), saveBareGame(t, s)
	rival, err := behind.Begin()
	require.NoError(t, err)
	lock := func(game models.Game) {
		_, err := rival.Exec("SELECT FROM games WHERE id = $1 FOR UPDATE", game.ID)
		require.NoError(t, err)
	}
	lock(second)
	var writing errgroup.Group
	writing.Go(committing(t, s, passBy(0, first), passBy(0, second)))
	for len(testdb.Column[int](t, behind, "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")) == 0 {
		time.Sleep(5 * time.Millisecond)
	}
	lock(first)
	require.NoError(t, rival.Commit())
	require.NoError(t, writing.Wait())
	assert.Len(t, load(t, s, first.ID).Moves, 1)
}

func TestALockedGameHoldsUpOnlyItself(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	s := open(t, db)
	locked, free := saveBareGame(t, s), saveBareGame(t, s)
	rival, err := testdb.Connect(t, db).Begin()
	require.NoError(t, err)
	_, err = rival.Exec("SELECT FROM games WHERE id = $1 FOR UPDATE", locked.ID)
	require.NoError(t, err)
	errs := s.InOneBatch(committing(t, s, passBy(0, locked)), committing(t, s, passBy(0, free)))()
	require.NoError(t, rival.Rollback())
	requireUnavailable(t, errs[0])
	assert.NoError(t, errs[1])
}

func TestAServerThatVanishesMidWriteLosesItsLocks(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	network := testdb.NewRelay(t, db)
	vanishing, other := open(t, network.Address), open(t, db)
	game := saveBareGame(t, other)
	requireUnavailable(t, vanishing.Write(game.ID, func(tx *gorm.DB) error {
		defer network.Sever()
		return tx.Exec("UPDATE games SET seq = 99").Error
	}))
	require.NoError(t, other.Commit(t.Context(), passBy(0, game)))
	assert.Equal(t, 1, load(t, other, game.ID).Game.Seq)
}

func TestOneHangIsEnoughToReplaceEveryDeadConnection(t *testing.T) {
	t.Parallel()
	network := testdb.NewRelay(t, testdb.Postgres(t))
	s := open(t, network.Address)
	game := saveBareGame(t, s)
	require.NoError(t, s.Ping(t.Context()))
	network.Sever()
	network.Mend()
	requireUnavailable(t, s.Ping(t.Context()))
	require.Eventually(t, func() bool { return s.Ping(t.Context()) == nil }, time.Minute, 20*time.Millisecond)
	assert.NoError(t, s.Commit(t.Context(), passBy(0, game)), "the writer's connection died too")
}

func TestSlowMovesInOneBatchAreNoHang(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	s, behind := open(t, db), testdb.Connect(t, db)
	testdb.Exec(t, behind, "CREATE FUNCTION slow() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(1); RETURN NEW; END' LANGUAGE plpgsql")
	testdb.Exec(t, behind, "CREATE TRIGGER slow BEFORE INSERT ON moves FOR EACH ROW EXECUTE FUNCTION slow()")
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
	assert.Equal(t, []string{"idle"}, testdb.Column[string](t, behind,
		"SELECT DISTINCT state FROM pg_stat_activity WHERE application_name = 'doudizhu' AND datname = current_database()"))
}

func TestAnOlderPostgresListsItsPlayersOnceItIsUpToDate(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	files, err := fs.Sub(migrations.Files, "postgres")
	require.NoError(t, err)
	behind := testdb.Connect(t, db)
	released, err := goose.NewProvider(goose.DialectPostgres, behind, files)
	require.NoError(t, err)
	_, err = released.UpTo(t.Context(), 3)
	require.NoError(t, err)
	fillHistory(t, behind, 30)

	s := open(t, db)
	for want, filter := range map[int]store.Filter{
		0: {Player: "Ann"}, 9: {Player: "Bo", Collection: "club"}, 10: {Player: "Ann", Unlisted: true, Rules: "one-deck"}, 11: {Player: "Bo"},
	} {
		list, err := s.List(t.Context(), filter, store.Cursor{}, 50)
		require.NoError(t, err)
		assert.Len(t, list, want)
	}
}
