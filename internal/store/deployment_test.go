package store_test

import (
	"errors"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
)

// longerThanAHang is more than the 5 s for which PostgreSQL may be silent by default.
const longerThanAHang = 5500 * time.Millisecond

func settingsOf(t *testing.T, s *store.Store, names ...string) []string {
	values := make([]string, len(names))
	for i, name := range names {
		require.NoError(t, s.Write("", func(tx *gorm.DB) error { return tx.Raw("SELECT current_setting(?)", name).Scan(&values[i]).Error }))
	}
	return values
}

// holding keeps the locks of a statement until release.
func holding(t *testing.T, db, statement string) (release func()) {
	rival, err := testdb.Connect(t, db).Begin()
	require.NoError(t, err)
	_, err = rival.Exec(statement)
	require.NoError(t, err)
	return func() { assert.NoError(t, rival.Rollback()) }
}

func TestWritesGoOnAfterPostgresHasBeenReadOnly(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	s, behind := open(t, db), testdb.Connect(t, db+"&default_transaction_read_only=off")
	game := saveBareGame(t, s)
	alter := "ALTER DATABASE " + testdb.Column[string](t, behind, "SELECT current_database()")[0]

	testdb.Exec(t, behind, alter+" SET default_transaction_read_only = on")
	testdb.Exec(t, behind, `SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
		WHERE datname = current_database() AND application_name = 'doudizhu'`)
	requireUnavailable(t, s.Commit(t.Context(), passBy(0, game))) // it may only find its connection gone
	require.ErrorContains(t, errors.Unwrap(s.Commit(t.Context(), passBy(0, game))), "25006")
	requireUnavailable(t, s.Ping(t.Context()))
	assert.Equal(t, game, load(t, s, game.ID).Game)

	testdb.Exec(t, behind, alter+" RESET default_transaction_read_only")
	assert.NoError(t, s.Commit(t.Context(), passBy(0, game)))
	assert.NoError(t, s.Ping(t.Context()))
}

func TestAllWorksThroughPgBouncerInSessionMode(t *testing.T) {
	t.Parallel()
	pooled := testdb.PgBouncer(t, testdb.Postgres(t)) + "&lock_timeout=3s&synchronous_commit=off&default_transaction_isolation=serializable"
	for range 2 { // the second time on connections that the pooler has kept
		t.Run("", func(t *testing.T) {
			s := open(t, pooled)
			heard, lost := follow(t, s, nil)
			assert.Equal(t, []string{"3s", "5s", "on", "read committed", "doudizhu"},
				settingsOf(t, s, "lock_timeout", "statement_timeout", "synchronous_commit", "default_transaction_isolation", "application_name"))
			finished, game := playedOut(t, 1), saveBareGame(t, s)
			require.NoError(t, s.Commit(t.Context(), finished.AsNew(), passBy(0, game)))
			assert.Equal(t, finished, load(t, s, finished.Game.ID))
			assert.Equal(t, store.Versions{game.ID: 1}, <-heard)
			assert.Empty(t, lost)
		})
	}
}

func TestTheURLsTimeoutsReplaceOurs(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	for options, want := range map[string][]string{
		"":                        {"2s", "4s", "5s"},
		"&lock_timeout=100":       {"100ms", "4s", "5s"},
		"&lock_timeout=10s":       {"10s", "12s", "5s"},
		"&lock_timeout=0":         {"0", "0", "5s"},
		"&statement_timeout=0":    {"2s", "0", "5s"},
		"&Statement_Timeout=1min": {"2s", "1min", "5s"},
		"&options=-c%20lock_timeout%3D7s%20--idle-in-transaction-session-timeout%3D1h": {"7s", "9s", "1h"},
	} {
		got := settingsOf(t, open(t, db+options), "lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout")
		assert.Equal(t, want, got, options)
	}
	_, err := store.Open(t.Context(), db+"&lock_timeout=soon")
	assert.ErrorContains(t, err, `invalid value for parameter "lock_timeout"`)
}

func TestAWriteWaitsForALockAsLongAsTheURLAllows(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	patient, endless := open(t, db+"&lock_timeout=1min"), open(t, db+"&lock_timeout=0")
	changes := map[*store.Store]store.Change{patient: passBy(0, saveBareGame(t, patient)), endless: passBy(0, saveBareGame(t, endless))}
	time.AfterFunc(longerThanAHang, holding(t, db, "SELECT FROM games FOR UPDATE"))
	var writing errgroup.Group
	for s, change := range changes {
		writing.Go(committing(t, s, change))
	}
	assert.NoError(t, writing.Wait())
}

func TestAMigrationOutlastsTheURLsTimeouts(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	open(t, db)
	time.AfterFunc(time.Second, holding(t, db, "LOCK TABLE goose_db_version"))
	assert.Equal(t, []string{"100ms"}, settingsOf(t, open(t, db+"&lock_timeout=100&statement_timeout=500"), "lock_timeout"))
}

func TestStatisticsThatWaitHoldUpNoOtherRead(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	s := open(t, db+"&statement_timeout=1min&lock_timeout=1min")
	game := saveBareGame(t, s)
	release := holding(t, db, "LOCK TABLE tallies")
	var counting errgroup.Group
	for range 20 { // more than there are connections
		counting.Go(func() error { return s.EachTally(t.Context(), store.TallyFilter{}, func(*store.Figures) {}) })
	}
	for began := time.Now(); time.Since(began) < longerThanAHang; time.Sleep(100 * time.Millisecond) {
		assert.Equal(t, game, load(t, s, game.ID).Game)
	}
	release()
	assert.NoError(t, counting.Wait())
}

func TestSlowCountingIsNoHangAndHoldsUpNoOtherRead(t *testing.T) {
	t.Parallel()
	s := open(t, testdb.New(t))
	const games = 5
	for n := range games {
		require.NoError(t, s.Commit(t.Context(), playedOut(t, n).AsNew()))
	}
	game, othersAreRead := saveBareGame(t, s), make(chan struct{})
	var counting errgroup.Group
	counting.Go(func() error {
		return s.EachTally(t.Context(), store.TallyFilter{}, func(*store.Figures) { time.Sleep(longerThanAHang / games) })
	})
	require.NoError(t, counting.Wait())

	var begun sync.WaitGroup
	for range 1000 { // more than there are connections
		begun.Add(1)
		counting.Go(func() error {
			begun.Done()
			return s.EachTally(t.Context(), store.TallyFilter{}, func(*store.Figures) { <-othersAreRead })
		})
	}
	begun.Wait()
	assert.Equal(t, game, load(t, s, game.ID).Game)
	close(othersAreRead)
	assert.NoError(t, counting.Wait())
}

// withQuery returns an address with some of its options replaced, or for "" left out.
func withQuery(t *testing.T, address string, options map[string]string) string {
	parsed, err := url.Parse(address)
	require.NoError(t, err)
	query := parsed.Query()
	for name, value := range options {
		if query.Set(name, value); value == "" {
			query.Del(name)
		}
	}
	parsed.RawQuery = query.Encode()
	return parsed.String()
}

func TestLibpqsOptionsConnect(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	const harmless = "&keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=3&tcp_user_timeout=9000" +
		"&gssencmode=prefer&gssdelegation=0&sslcompression=0&ssl_min_protocol_version=TLSv1.3&load_balance_hosts=random" +
		"&target_session_attrs=read-write&client_encoding=auto&fallback_application_name=cards"
	overTCP := testdb.NewRelay(t, db).Address
	for _, address := range []string{
		db, overTCP,
		withQuery(t, overTCP, map[string]string{"host": "db.invalid", "hostaddr": "127.0.0.1"}),
		withQuery(t, overTCP, map[string]string{"host": t.TempDir(), "hostaddr": "127.0.0.1"}),
	} {
		assert.Equal(t, []string{"cards", "UTF8"}, settingsOf(t, open(t, address+harmless), "application_name", "client_encoding"))
	}
	for option, reason := range map[string]string{
		"gssencmode=require":           "gssencmode=require is not supported",
		"sslcrl=revoked.pem":           "sslcrl=revoked.pem is not supported",
		"requirepeer=postgres":         "requirepeer=postgres is not supported",
		"keepalives_idle=1min":         "keepalives_idle must be a whole number",
		"ssl_max_protocol_version=1.3": "ssl_max_protocol_version must be",
		"hostaddr=db.invalid":          "hostaddr takes IP addresses",
		"keepalive=1":                  `unrecognized configuration parameter "keepalive"`,
	} {
		_, err := store.Open(t.Context(), db+"&"+option)
		require.ErrorContains(t, err, reason)
		assert.NotContains(t, err.Error(), testdb.Password)
	}
}

func TestAfterAFailoverASilentHostIsPassedOver(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	primary, standby := testdb.NewRelay(t, db), testdb.NewRelay(t, db)
	s := open(t, withQuery(t, primary.Address, map[string]string{"host": "127.0.0.1,127.0.0.1", "port": primary.Port + "," + standby.Port}))
	game := saveBareGame(t, s)
	primary.Sever()
	requireUnavailable(t, s.Commit(t.Context(), passBy(0, game)))
	require.Eventually(t, func() bool { return s.Commit(t.Context(), passBy(0, game)) == nil }, time.Minute, 100*time.Millisecond)
}
