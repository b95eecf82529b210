// Package database finds, checks, migrates and connects to a SQLite file or a
// PostgreSQL database. It knows nothing of games.
package database

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/semaphore"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// LockTimeout is how long a write waits for a lock that another process holds, unless a URL says otherwise.
const LockTimeout = 2 * time.Second

// DB is an open database, with many connections that read and one that writes.
type DB struct {
	Address
	reads, writes *gorm.DB
	pools         []*sql.DB
	// Waiting for these is no sign of a hang, so it comes before the watchdog.
	readers, scanners *semaphore.Weighted

	file       fs.FileInfo  // SQLite only
	serverLock *flock.Flock // SQLite only
	watchdog   *watchdog    // PostgreSQL only
}

// Use is what a database is opened for.
type Use int

const (
	// Existing refuses a database that is missing or empty.
	Existing Use = iota
	// Creating makes it if need be.
	Creating
	// Serving is Creating for a server, of which a SQLite file can have only one.
	Serving
)

// Open brings the schema up to date. What it cannot use it refuses, and leaves untouched.
func (a Address) Open(ctx context.Context, use Use) (*DB, error) {
	db := &DB{Address: a}
	open := db.openSQLite
	if a.IsPostgres() {
		open = db.openPostgres
	}
	if err := open(ctx, use); err != nil {
		return nil, errors.Join(a.Failed(err), db.Close())
	}
	return db, nil
}

func openGORM(dialector gorm.Dialector) (*gorm.DB, error) {
	// GORM's own log would print seeds with the SQL.
	return gorm.Open(dialector, &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true, DisableAutomaticPing: true})
}

// keep has a pool hold size connections until [DB.Close].
func (db *DB) keep(pool *sql.DB, size int) *sql.DB {
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	db.pools = append(db.pools, pool)
	return pool
}

// keepReaders leaves half of the connections to reads that are not scans.
func (db *DB) keepReaders(pool *sql.DB, size int) *sql.DB {
	db.readers, db.scanners = semaphore.NewWeighted(int64(size)), semaphore.NewWeighted(int64(size/2))
	return db.keep(pool, size)
}

// Close closes every connection.
func (db *DB) Close() (err error) {
	for _, pool := range db.pools {
		err = errors.Join(err, pool.Close())
	}
	if db.serverLock != nil {
		err = errors.Join(err, db.serverLock.Close())
	}
	if db.IsPostgres() {
		return nil // a connection that is already lost fails to close, and nothing depends on it
	}
	return err
}

// Read runs queries, and gives up on a database that hangs.
func (db *DB) Read(ctx context.Context, queries func(*gorm.DB) error) error {
	if err := db.readers.Acquire(ctx, 1); err != nil {
		return err
	}
	defer db.readers.Release(1)
	return db.watchdog.guard(ctx, func(ctx context.Context) error { return queries(db.reads.WithContext(ctx)) })
}

// Scan is [DB.Read] for one query that may take long. It calls each at every row.
func (db *DB) Scan(ctx context.Context, query func(*gorm.DB) *gorm.DB, each func(*sql.Rows) error) error {
	if err := db.scanners.Acquire(ctx, 1); err != nil {
		return err
	}
	defer db.scanners.Release(1)
	return db.Read(ctx, func(reads *gorm.DB) error {
		rows, err := query(reads).Rows()
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			db.watchdog.progress(reads.Statement.Context)
			if err := each(rows); err != nil {
				return err
			}
		}
		return rows.Err()
	})
}

// Write runs one transaction, and gives up on a database that hangs.
func (db *DB) Write(run func(tx *gorm.DB) error) error {
	if err := db.CheckInPlace(); err != nil {
		return err
	}
	return db.watchdog.guard(context.Background(), func(ctx context.Context) error { return db.writes.WithContext(ctx).Transaction(run) })
}

// Prepare returns a statement for the transactions of [DB.Write].
func (db *DB) Prepare(ctx context.Context, statement string) (*sql.Stmt, error) {
	return db.writes.ConnPool.PrepareContext(ctx, statement)
}
