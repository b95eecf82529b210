package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"gorm.io/driver/postgres"
)

const (
	postgresReaders = 10
	// migrationLock is "doudizhu" in ASCII.
	migrationLock = 0x646f7564697a6875
)

// servingLimits are PostgreSQL's side of the time-outs. The first two end a slow
// statement before the watchdog takes it for a hang, and the third frees the
// rows that a frozen server has locked.
var servingLimits = map[string]time.Duration{
	"lock_timeout":                        LockTimeout,
	"statement_timeout":                   answerWithin - time.Second,
	"idle_in_transaction_session_timeout": answerWithin,
}

func (db *DB) openPostgres(ctx context.Context, use Use) (err error) {
	if err := db.migratePostgres(ctx, use != Existing); err != nil {
		return err
	}
	db.watchdog = &watchdog{}
	config := db.connection("doudizhu", servingLimits)
	reads, writes := db.keep(db.watchdog.pool(config), postgresReaders), db.keep(db.watchdog.pool(config), 1)
	if db.reads, err = openGORM(postgres.New(postgres.Config{Conn: reads})); err != nil {
		return err
	}
	db.writes, err = openGORM(postgres.New(postgres.Config{Conn: writes}))
	return err
}

// connection returns the settings for one kind of connection. The URL's own come first.
func (a Address) connection(application string, limits map[string]time.Duration) *pgx.ConnConfig {
	config := a.postgres.Copy()
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, answerWithin)
	params := config.RuntimeParams
	params["application_name"] = cmp.Or(params["application_name"], application)
	// A write that waited for another server's must see it, and lose its race.
	params["default_transaction_isolation"] = "read committed"
	for name, limit := range limits {
		params[name] = cmp.Or(params[name], strconv.FormatInt(limit.Milliseconds(), 10))
	}
	return config
}

// Connect returns a connection to PostgreSQL that is the caller's alone, with no time limits.
func (a Address) Connect(ctx context.Context, application string) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, a.connection(application, nil))
	if err != nil {
		return nil, err
	}
	if err := commitDurably(ctx, conn); err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return conn, nil
}

// commitDurably overrules a setting under which an answered move could be lost.
func commitDurably(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'")
	return err
}

// migratePostgres holds a lock from its first look to the last migration, so that
// servers that start together migrate once.
func (a Address) migratePostgres(ctx context.Context, create bool) error {
	holder, err := a.Connect(ctx, "doudizhu migration")
	if err != nil {
		return err
	}
	defer holder.Close(ctx)
	if err := checkSettings(ctx, holder); err != nil {
		return err
	}
	if _, err := holder.Exec(ctx, "SELECT pg_advisory_lock($1)", int64(migrationLock)); err != nil {
		return fmt.Errorf("waiting for another server's migration: %w", err)
	}
	pool := stdlib.OpenDB(*a.connection("doudizhu migration", nil))
	defer pool.Close()
	if err := postgresSchema.checkUsable(ctx, pool, create); err != nil {
		return err
	}
	return postgresSchema.migrate(ctx, pool)
}

func checkSettings(ctx context.Context, conn *pgx.Conn) error {
	var encoding string
	var readOnly bool
	query := "SELECT current_setting('server_encoding'), current_setting('transaction_read_only')::boolean"
	switch err := conn.QueryRow(ctx, query).Scan(&encoding, &readOnly); {
	case err != nil:
		return err
	case encoding != "UTF8":
		return fmt.Errorf("its encoding is %s, and must be UTF8 to hold players' names", encoding)
	case readOnly:
		return errors.New("it is read-only; give the primary, not a standby")
	}
	return nil
}

// IsDeadlock reports whether a transaction was undone to let another go on.
func IsDeadlock(err error) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.Code == "40P01"
}
