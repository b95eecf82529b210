package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// answerWithin is how long PostgreSQL may be silent, unless the URL allows a statement longer.
	answerWithin = 5 * time.Second
	// restFor is how long after a hang calls fail at once. Without it, requests
	// that wait in line for one game would each wait out the hang in turn.
	restFor = 500 * time.Millisecond
)

// ErrHung is a database that has fallen silent.
var ErrHung = errors.New("the database did not answer in time")

// watchdog gives up on a database across a network. A nil one never does.
type watchdog struct {
	// longestSilence outlasts any statement, so that a slow one is not taken for a hang.
	longestSilence time.Duration

	hungAt atomic.Pointer[time.Time]
	// breaks counts the connections that were lost, hung or read-only.
	breaks atomic.Int64
}

// guard runs a call under a context that ends when one step of it has taken too long.
func (w *watchdog) guard(ctx context.Context, call func(ctx context.Context) error) error {
	if w == nil {
		return call(ctx)
	}
	if at := w.hungAt.Load(); at != nil && time.Since(*at) < restFor {
		return ErrHung
	}
	ctx, cancel := context.WithCancelCause(ctx)
	alarm := time.AfterFunc(w.longestSilence, func() { cancel(ErrHung) })
	defer alarm.Stop()
	defer cancel(nil)
	err := call(context.WithValue(ctx, alarmKey{}, alarm))
	connectTimedOut := ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded)
	if connectTimedOut || err != nil && errors.Is(context.Cause(ctx), ErrHung) {
		w.hungAt.Store(new(time.Now()))
		err = ErrHung
	}
	if errors.Is(err, ErrHung) || ctx.Err() == nil && isBreak(err) {
		w.breaks.Add(1)
	}
	return err
}

type alarmKey struct{}

// progress gives the call that runs under ctx its whole time again.
func (w *watchdog) progress(ctx context.Context) {
	if alarm, guarded := ctx.Value(alarmKey{}).(*time.Timer); guarded && ctx.Err() == nil {
		alarm.Reset(w.longestSilence)
	}
}

func (w *watchdog) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	w.progress(ctx)
	return ctx
}

func (w *watchdog) TraceQueryEnd(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryEndData) {
	w.progress(ctx)
}

// TraceConnectStart leaves connecting to connect_timeout, which counts for each host in turn.
func (w *watchdog) TraceConnectStart(ctx context.Context, _ pgx.TraceConnectStartData) context.Context {
	if alarm, guarded := ctx.Value(alarmKey{}).(*time.Timer); guarded {
		alarm.Stop()
	}
	return ctx
}

func (w *watchdog) TraceConnectEnd(ctx context.Context, _ pgx.TraceConnectEndData) { w.progress(ctx) }

// isBreak reports whether an error is a connection's, and not a statement's. One
// that is read-only stays so after a failover, while a new one finds the primary.
func isBreak(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.SeverityUnlocalized != "ERROR" || refusal.Code == readOnlyTransaction
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed)
}

// pool returns a pool that drops all its connections once one has broken. The
// others have most likely died too, and each would fail a request to show it.
func (w *watchdog) pool(config *pgx.ConnConfig) *sql.DB {
	config.Tracer = w
	outdated := func(conn *pgx.Conn) bool { return conn.PgConn().CustomData()["breaks"] != w.breaks.Load() }
	return stdlib.OpenDB(*config,
		stdlib.OptionAfterConnect(func(_ context.Context, conn *pgx.Conn) error {
			conn.PgConn().CustomData()["breaks"] = w.breaks.Load()
			return nil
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
