package database

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// settings are PostgreSQL's, by name.
type settings map[string]string

// unlimited is for migrating and copying, which take as long as the database is large.
var unlimited = settings{"lock_timeout": "0", "statement_timeout": "0", "idle_in_transaction_session_timeout": "0"}

// connection returns the configuration of one kind of connection, whose own settings
// overrule the URL's. All are made once it is open, since a pooler refuses them at start-up.
func (a Address) connection(application string, own settings) *pgx.ConnConfig {
	config := a.postgres.Copy()
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, answerWithin)
	session := settings(config.RuntimeParams)
	config.RuntimeParams = map[string]string{"application_name": cmp.Or(session["application_name"], application)}
	if options := session["options"]; options != "" {
		config.RuntimeParams["options"] = options
	}
	delete(session, "application_name")
	delete(session, "options")
	config.AfterConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		ctx, cancel := context.WithTimeout(ctx, config.ConnectTimeout)
		defer cancel()
		return setUp(ctx, conn, session, own)
	}
	return config
}

const (
	// commitDurably overrules a setting under which an answered move could be lost.
	commitDurably = "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
	// seeOtherServers lets a write that waited for another server's see it, and lose its race.
	seeOtherServers = "SET default_transaction_isolation = 'read committed'"
)

func setUp(ctx context.Context, conn *pgconn.PgConn, layers ...settings) error {
	var batch pgconn.Batch
	for _, layer := range layers {
		for name, value := range layer {
			batch.ExecParams("SELECT set_config($1, $2, false)", [][]byte{[]byte(name), []byte(value)}, nil, nil, nil)
		}
	}
	batch.ExecParams(commitDurably, nil, nil, nil, nil)
	batch.ExecParams(seeOtherServers, nil, nil, nil, nil)
	_, err := conn.ExecBatch(ctx, &batch).ReadAll()
	return err
}

// timeouts are in milliseconds, by the name of their setting. 0 is no limit.
type timeouts map[string]int64

// servingTimeouts returns those that the URL gives, and ours for the rest.
// PostgreSQL reads them, since they have units and may stand in its options.
func (a Address) servingTimeouts(ctx context.Context) (timeouts, error) {
	conn, err := pgx.ConnectConfig(ctx, a.connection("doudizhu", nil))
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	limits := timeouts{
		"lock_timeout": LockTimeout.Milliseconds(),
		// It frees the rows that a frozen server has locked.
		"idle_in_transaction_session_timeout": answerWithin.Milliseconds(),
	}
	var name string
	var limit int64
	rows, _ := conn.Query(ctx, `SELECT name, setting::bigint FROM pg_settings WHERE source IN ('client', 'session')
		AND name IN ('lock_timeout', 'statement_timeout', 'idle_in_transaction_session_timeout')`)
	if _, err := pgx.ForEachRow(rows, []any{&name, &limit}, func() error { limits[name] = limit; return nil }); err != nil {
		return nil, fmt.Errorf("reading its time-outs: %w", err)
	}
	if _, given := limits["statement_timeout"]; !given {
		limits["statement_timeout"] = outlasting(limits["lock_timeout"])
	}
	return limits, nil
}

// outlasting returns a statement_timeout that does not cut a wait for a lock short.
func outlasting(lockTimeout int64) int64 {
	if lockTimeout == 0 {
		return 0
	}
	const slack, longest = 2000, math.MaxInt32
	return min(max(lockTimeout, LockTimeout.Milliseconds())+slack, longest)
}

// longestSilence is for ever if a statement may take that long.
func (t timeouts) longestSilence() time.Duration {
	if t["statement_timeout"] == 0 {
		return math.MaxInt64
	}
	return max(answerWithin, time.Duration(t["statement_timeout"])*time.Millisecond+time.Second)
}

func (t timeouts) settings() settings {
	all := settings{}
	for name, limit := range t {
		all[name] = strconv.FormatInt(limit, 10)
	}
	return all
}
