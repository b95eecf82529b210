package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// LockTimeout is how long a write waits for a lock that another process holds.
	LockTimeout = 2 * time.Second
	// answerWithin is how long PostgreSQL may be silent.
	answerWithin = 5 * time.Second
	// restFor is how long after a hang calls fail at once. Without it, requests
	// that wait in line for one game would each wait out the hang in turn.
	restFor = 500 * time.Millisecond
)

// ErrHung is a database that has fallen silent.
var ErrHung = fmt.Errorf("the database did not answer within %s", answerWithin)

// watchdog gives up on a database across a network. A nil one never does.
type watchdog struct {
	hungAt atomic.Pointer[time.Time]
	// breaks counts the connections that were lost or hung.
	breaks atomic.Int64
}

// guard runs a call under a context that ends after answerWithin. A long call
// gets that time anew whenever it reports progress.
func (w *watchdog) guard(ctx context.Context, call func(ctx context.Context, progress func()) error) error {
	if w == nil {
		return call(ctx, func() {})
	}
	if at := w.hungAt.Load(); at != nil && time.Since(*at) < restFor {
		return ErrHung
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(answerWithin, func() { cancel(ErrHung) })
	defer timer.Stop()
	err := call(ctx, func() { timer.Reset(answerWithin) })
	if err != nil && errors.Is(context.Cause(ctx), ErrHung) {
		w.hungAt.Store(new(time.Now()))
		err = ErrHung
	}
	if errors.Is(err, ErrHung) || ctx.Err() == nil && isBreak(err) {
		w.breaks.Add(1)
	}
	return err
}

// isBreak reports whether an error is a connection's, and not a statement's.
func isBreak(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.SeverityUnlocalized != "ERROR"
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed)
}

// pool returns a pool that drops all its connections once one has broken. The
// others have most likely died too, and each would fail a request to show it.
func (w *watchdog) pool(config *pgx.ConnConfig) *sql.DB {
	outdated := func(conn *pgx.Conn) bool { return conn.PgConn().CustomData()["breaks"] != w.breaks.Load() }
	return stdlib.OpenDB(*config,
		stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
			conn.PgConn().CustomData()["breaks"] = w.breaks.Load()
			return commitDurably(ctx, conn)
		}),
		stdlib.OptionShouldPing(func(_ context.Context, idle stdlib.ShouldPingParams) bool {
			return idle.IdleDuration > time.Second && !outdated(idle.Conn)
		}),
		stdlib.OptionResetSession(func(ctx context.Context, conn *pgx.Conn) error {
			if outdated(conn) {
				_ = conn.Close(ctx) // or else its prepared statements would be closed first, which waits for an answer
				return driver.ErrBadConn
			}
			return nil
		}))
}
