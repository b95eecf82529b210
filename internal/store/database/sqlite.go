package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"runtime"

	"gorm.io/driver/sqlite"

	"github.com/doudizhu/doudizhu/internal/store/sqlitedriver"
)

var sqliteWaiting = fmt.Sprintf("&_busy_timeout=%d", LockTimeout.Milliseconds())

// sqlitePreparing keeps GORM's statements prepared. The pure-Go driver ignores it.
const sqlitePreparing = "&_stmt_cache_size=64"

// The defaults are not durable, and without an immediate lock concurrent
// transactions fail instead of waiting.
const (
	sqliteWriting = "mode=rw&_journal_mode=WAL&_synchronous=FULL&_foreign_keys=on&_txlock=immediate"
	sqliteReading = "mode=rw&_query_only=on"
)

func (db *DB) openSQLite(ctx context.Context, use Use) (err error) {
	create := use != Existing
	if db.file, err = claimFile(db.name, create); err != nil {
		return err
	}
	// Nothing is written, not even the journal mode, until the file is known to be ours.
	if err := inspect(db.name, func(file *sql.DB) error { return sqliteSchema.checkUsable(ctx, file, create) }); err != nil {
		return err
	}
	if use == Serving {
		if db.serverLock, err = lockForServer(db.name); err != nil {
			return err
		}
	}
	writes, err := sqlitedriver.Open(db.name, sqliteWriting+sqliteWaiting+sqlitePreparing)
	if err != nil {
		return err
	}
	if err := checkPragmas(ctx, db.keep(writes, 1)); err != nil {
		return err
	}
	if err := sqliteSchema.migrate(ctx, writes); err != nil {
		return err
	}
	if db.writes, err = openGORM(sqlite.New(sqlite.Config{Conn: writes})); err != nil {
		return err
	}
	reads, err := sqlitedriver.Open(db.name, sqliteReading+sqliteWaiting+sqlitePreparing)
	if err != nil {
		return err
	}
	db.reads, err = openGORM(sqlite.New(sqlite.Config{Conn: db.keepReaders(reads, 2*max(2, runtime.GOMAXPROCS(0)))}))
	return err
}

// Inspect lets look read a SQLite file that any version wrote, and changes nothing in it.
func (a Address) Inspect(ctx context.Context, look func(*sql.DB) error) error {
	if _, err := statDatabase(a.name); err != nil {
		return err
	}
	return inspect(a.name, func(file *sql.DB) error {
		if version, err := sqliteSchema.version(ctx, file); version == 0 {
			return cmp.Or(err, errEmpty)
		}
		return look(file)
	})
}

// inspect opens a file so that reading leaves it as it was. A connection that
// may write folds a leftover log into the file as it closes, and one that may
// not leaves an empty log behind.
func inspect(path string, look func(*sql.DB) error) error {
	mode := "mode=rw"
	if _, err := os.Stat(path + "-wal"); err == nil {
		mode = "mode=ro"
	}
	db, err := sqlitedriver.Open(path, mode+sqliteWaiting)
	if err != nil {
		return err
	}
	return errors.Join(look(db), db.Close())
}

// checkPragmas reads the settings back, since drivers ignore what they do not know.
func checkPragmas(ctx context.Context, db *sql.DB) error {
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "fullfsync": "1", "foreign_keys": "1"} {
		var got string
		if err := db.QueryRowContext(ctx, "PRAGMA "+pragma).Scan(&got); err != nil {
			return fmt.Errorf("it cannot be opened for writing: %w", err)
		}
		if got != want {
			return fmt.Errorf("its %s is %s, and must be %s for moves to be safe", pragma, got, want)
		}
	}
	return nil
}
