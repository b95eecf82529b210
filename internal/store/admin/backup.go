// Package admin backs up a whole database, and copies one to PostgreSQL.
package admin

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/doudizhu/doudizhu/internal/store/database"
)

// Backup writes one state of a SQLite database, which servers may be using, to a
// new file. It changes nothing in the database, whatever version wrote it. The
// file appears only once it is whole, checked and on disk.
func Backup(ctx context.Context, db, file string) (games int64, err error) {
	source, err := database.Parse(db)
	if err != nil {
		return 0, err
	}
	if source.IsPostgres() {
		return 0, errors.New("backup is for SQLite; back up PostgreSQL with pg_dump")
	}
	if target, err := database.Parse(file); err != nil || target.IsPostgres() {
		return 0, errors.New("give the path of a new file to back up to")
	}
	// SQLite would apply another database's log to the backup.
	for _, name := range []string{file, file + "-wal", file + "-journal"} {
		if _, err := os.Lstat(name); err == nil {
			return 0, errTaken(name)
		}
	}
	draft, err := database.CreateBeside(file)
	if err != nil {
		return 0, err
	}
	defer os.Remove(draft)
	if err := source.Inspect(ctx, func(db *sql.DB) error { return snapshotInto(ctx, db, draft) }); err != nil {
		return 0, source.Failed(err)
	}
	if games, err = checkBackup(ctx, draft); err != nil {
		return 0, fmt.Errorf("checking the backup: %w", err)
	}
	return games, publish(draft, file)
}

func errTaken(file string) error {
	return fmt.Errorf("%s exists, and a backup never overwrites; give another name", file)
}

func snapshotInto(ctx context.Context, db *sql.DB, file string) error {
	// SQLite would read a relative name that begins with "file:" as a URI.
	absolute, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, "VACUUM INTO $1", absolute); err != nil {
		return fmt.Errorf("writing its backup: %w", err)
	}
	return nil
}

func checkBackup(ctx context.Context, file string) (games int64, err error) {
	backup, err := database.Parse(file)
	if err != nil {
		return 0, err
	}
	err = backup.Inspect(ctx, func(db *sql.DB) error {
		var verdict string
		if err := db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil || verdict != "ok" {
			return cmp.Or(err, errors.New(verdict))
		}
		return db.QueryRowContext(ctx, "SELECT count(*) FROM games").Scan(&games)
	})
	return games, err
}

// publish flushes a finished draft, and gives it a name that nothing else has.
func publish(draft, file string) error {
	if err := flush(draft, os.O_RDWR); err != nil {
		return err
	}
	// A rename replaces whatever it finds, so the name is claimed first.
	if err := database.CreatePrivate(file); errors.Is(err, fs.ErrExist) {
		return errTaken(file)
	} else if err != nil {
		return err
	}
	if err := os.Rename(draft, file); err != nil {
		return errors.Join(err, os.Remove(file))
	}
	if runtime.GOOS == "windows" {
		return nil // it cannot flush a folder
	}
	return flush(filepath.Dir(file), os.O_RDONLY)
}

func flush(path string, mode int) error {
	file, err := os.OpenFile(path, mode, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
