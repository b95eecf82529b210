package database

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// smallestDatabase is SQLite's smallest page. It would take a one-byte file for an empty database.
const smallestDatabase = 512

var errNoFile = errors.New("there is no such file")

// claimFile makes sure that a SQLite file, and the log beside it, can be written:
// SQLite itself opens a read-only file without complaint.
func claimFile(path string, create bool) (fs.FileInfo, error) {
	info, err := statDatabase(path)
	isNew := create && errors.Is(err, errNoFile)
	if err != nil && !isNew {
		return nil, err
	}
	probe, err := CreateBeside(path)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(probe); err != nil {
		return nil, err
	}
	if isNew {
		if err := CreatePrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, fmt.Errorf("the file cannot be made: %w", errors.Unwrap(err))
		}
		return os.Stat(path)
	}
	for _, file := range []string{path, path + "-wal", path + "-shm"} {
		if err := checkWritable(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("the file %s cannot be written: %w", filepath.Base(file), err)
		}
	}
	return info, nil
}

// lockForServer keeps out a second server, which SQLite could not tell of the first
// one's moves. The system frees the lock however the process ends. It is on a file of
// its own, out of the way of SQLite's locks, and removing that could let two servers in.
func lockForServer(path string) (*flock.Flock, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	lock := flock.New(target + "-lock")
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("it cannot be locked against a second server: %w", err)
	case !locked:
		return nil, errors.New("another server is using it; stop that one, give another --db, or use PostgreSQL to run several")
	}
	return lock, nil
}

func statDatabase(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errNoFile
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("this is not a plain file")
	case info.Size() > 0 && info.Size() < smallestDatabase:
		return nil, errors.New("it cannot be read as a SQLite database: the file is too short")
	}
	return info, nil
}

// CreatePrivate makes an empty file for its owner alone, since a database holds
// the seeds of live games. It fails if the file exists.
func CreatePrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// CreateBeside makes an empty, private file in the folder of path, and returns its name.
func CreateBeside(path string) (string, error) {
	beside := filepath.Join(filepath.Dir(path), ".doudizhu-"+rand.Text())
	if err := CreatePrivate(beside); err != nil {
		return "", fmt.Errorf("the folder %s cannot be written: %w", filepath.Dir(path), errors.Unwrap(err))
	}
	return beside, nil
}

// CheckInPlace fails once the file is gone, since SQLite would go on writing where nobody can read.
func (db *DB) CheckInPlace() error {
	if db.file == nil {
		return nil
	}
	if now, err := os.Stat(db.name); err != nil || !os.SameFile(now, db.file) {
		return errors.New("the database's file was moved, deleted or replaced")
	}
	return nil
}
