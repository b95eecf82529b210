package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup writes one state of a SQLite database, which servers may be using, to a
// new file. It changes nothing in the database, whatever version wrote it. The
// file appears only once it is whole, checked and on disk.
func Backup(ctx context.Context, db, file string) (games int64, err error) {
	source, err := parseAddress(db)
	if err != nil {
		return 0, err
	}
	if source.postgres != nil {
		return 0, errors.New("backup is for SQLite; back up PostgreSQL with pg_dump")
	}
	if _, err := statDatabase(source.name); err != nil {
		return 0, source.failed(err)
	}
	if target, err := parseAddress(file); err != nil || target.postgres != nil {
		return 0, errors.New("give the path of a new file to back up to")
	}
	// SQLite would apply another database's log to the backup.
	for _, name := range []string{file, file + "-wal", file + "-journal"} {
		if _, err := os.Lstat(name); err == nil {
			return 0, errTaken(name)
		}
	}
	draft, err := createBeside(file)
	if err != nil {
		return 0, err
	}
	defer os.Remove(draft)
	if err := inspect(source.name, func(db *sql.DB) error { return snapshotInto(ctx, db, draft) }); err != nil {
		return 0, source.failed(err)
	}
	if err := inspect(draft, func(db *sql.DB) error { return checkBackup(ctx, db, &games) }); err != nil {
		return 0, fmt.Errorf("checking the backup: %w", err)
	}
	return games, publish(draft, file)
}

func errTaken(file string) error {
	return fmt.Errorf("%s exists, and a backup never overwrites; give another name", file)
}

func snapshotInto(ctx context.Context, db *sql.DB, file string) error {
	version, err := sqliteSchema.version(ctx, db)
	if err != nil {
		return err
	}
	if version == 0 {
		return errEmpty
	}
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

func checkBackup(ctx context.Context, db *sql.DB, games *int64) error {
	var verdict string
	if err := db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return errors.New(verdict)
	}
	return db.QueryRowContext(ctx, "SELECT count(*) FROM games").Scan(games)
}

// publish flushes a finished draft, and gives it a name that nothing else has.
func publish(draft, file string) error {
	written, err := os.OpenFile(draft, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(written.Sync(), written.Close()); err != nil {
		return err
	}
	// A rename replaces whatever it finds, so the name is claimed first.
	if err := createPrivate(file); errors.Is(err, fs.ErrExist) {
		return errTaken(file)
	} else if err != nil {
		return err
	}
	if err := os.Rename(draft, file); err != nil {
		return errors.Join(err, os.Remove(file))
	}
	return syncFolder(filepath.Dir(file))
}
