package database

import (
	"context"
	"errors"
	"fmt"
	"slices"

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

// PostgreSQL's codes for errors.
const (
	readOnlyTransaction = "25006"
	deadlockDetected    = "40P01"
	lockNotAvailable    = "55P03"
	queryCanceled       = "57014"
)

func (db *DB) openPostgres(ctx context.Context, use Use) error {
	if err := db.migratePostgres(ctx, use != Existing); err != nil {
		return err
	}
	limits, err := db.servingTimeouts(ctx)
	if err != nil {
		return err
	}
	db.watchdog = &watchdog{longestSilence: limits.longestSilence()}
	reading := limits.settings()
	reading["plan_cache_mode"] = "force_custom_plan" // a plan for any value would walk every game to find a rare one
	reads := db.keepReaders(db.watchdog.pool(db.connection("doudizhu", reading)), postgresReaders)
	writes := db.keep(db.watchdog.pool(db.connection("doudizhu", limits.settings())), 1)
	if db.reads, err = openGORM(postgres.New(postgres.Config{Conn: reads})); err != nil {
		return err
	}
	db.writes, err = openGORM(postgres.New(postgres.Config{Conn: writes}))
	return err
}

// Connect returns a connection to PostgreSQL that is the caller's alone, with no time limits.
func (a Address) Connect(ctx context.Context, application string) (*pgx.Conn, error) {
	return pgx.ConnectConfig(ctx, a.connection(application, unlimited))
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
	pool := stdlib.OpenDB(*holder.Config())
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
func IsDeadlock(err error) bool { return hasCode(err, deadlockDetected) }

// IsTimeout reports whether PostgreSQL gave up on a statement that waited too long.
func IsTimeout(err error) bool { return hasCode(err, lockNotAvailable, queryCanceled) }

func hasCode(err error, codes ...string) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.Contains(codes, refusal.Code)
}
