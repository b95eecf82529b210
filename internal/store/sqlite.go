package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
	"gorm.io/driver/sqlite"
)

// The defaults are not durable, and without an immediate lock concurrent
// transactions fail instead of waiting.
const (
	sqliteWriting = "mode=rw&_journal_mode=WAL&_synchronous=FULL&_busy_timeout=5000&_foreign_keys=on&_txlock=immediate"
	sqliteReading = "mode=rw&_busy_timeout=5000&_query_only=on"
)

func (s *Store) openSQLite(ctx context.Context, path string, create bool) error {
	if err := checkFile(path, create); err != nil {
		return err
	}
	reads, err := s.sqlitePool(path, sqliteReading, max(4, runtime.GOMAXPROCS(0)))
	if err != nil {
		return err
	}
	// Nothing is written, not even the journal mode, until the file is known to be ours.
	if err := checkOurs(ctx, reads); err != nil {
		return err
	}
	writes, err := s.sqlitePool(path, sqliteWriting, 1)
	if err != nil {
		return err
	}
	if err := checkPragmas(ctx, writes); err != nil {
		return err
	}
	if err := migrate(ctx, writes, goose.DialectSQLite3, "sqlite"); err != nil {
		return err
	}
	if s.reads, err = openGORM(sqlite.New(sqlite.Config{Conn: reads})); err != nil {
		return err
	}
	s.writes, err = openGORM(sqlite.New(sqlite.Config{Conn: writes}))
	return err
}

func (s *Store) sqlitePool(path, options string, size int) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	escaped := strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(filepath.ToSlash(absolute))
	pool, err := sql.Open(sqlite.DriverName, "file:"+escaped+"?"+options)
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	s.pools = append(s.pools, pool)
	return pool, nil
}

// checkFile makes sure that the file, and the journal beside it, can be written.
// A new file is for its owner alone, since it holds the seeds of live games.
func checkFile(path string, create bool) error {
	if path == "" || path == ":memory:" {
		return errors.New("give the path of a file")
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !create:
		return errors.New("there is no such file")
	case err == nil && !info.Mode().IsRegular():
		return errors.New("this is not a plain file")
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".doudizhu-*")
	if err != nil {
		return fmt.Errorf("the folder %s cannot be written: %w", filepath.Dir(path), withoutPath(err))
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil {
		return err
	}
	if info != nil {
		// Closing a second handle would drop the locks that SQLite holds in this process.
		return nil
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("the file cannot be made: %w", withoutPath(err))
	}
	return file.Close()
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func checkOurs(ctx context.Context, db *sql.DB) error {
	var list sql.Null[string]
	query := "SELECT group_concat(name, '/') FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
	if err := db.QueryRowContext(ctx, query).Scan(&list); err != nil {
		return fmt.Errorf("it cannot be read as a SQLite database: %w", err)
	}
	if !list.Valid {
		return nil
	}
	tables := strings.Split(list.V, "/")
	if !slices.Contains(tables, goose.DefaultTablename) || len(tables) > 1 && !slices.Contains(tables, "seat_totals") {
		return errors.New("it belongs to another program; give a new file, or one that doudizhu made")
	}
	return checkNotNewer(ctx, db, "sqlite")
}

// checkPragmas reads the settings back, since drivers ignore what they do not know.
func checkPragmas(ctx context.Context, db *sql.DB) error {
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
		var got string
		if err := db.QueryRowContext(ctx, "PRAGMA "+pragma).Scan(&got); err != nil {
			return fmt.Errorf("it cannot be opened for writing: %w", err)
		}
		if got != want {
			return fmt.Errorf("its %s is %s, and must be %s for moves to be safe", pragma, got, want)
		}
	}
	// SQLite opens a read-only file without complaint, and fails only on a write.
	if _, err := db.ExecContext(ctx, "BEGIN IMMEDIATE; ROLLBACK"); err != nil {
		return fmt.Errorf("it cannot be written: %w", err)
	}
	return nil
}
