// Package store holds every query and transaction, for SQLite and PostgreSQL.
// Writes go through one goroutine, which commits many of them in one
// transaction; reads have a pool of their own. A failure of the database is
// reported as unavailable.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	address
	reads  *gorm.DB
	writes *gorm.DB
	pools  []*sql.DB
	writer *writer

	file     fs.FileInfo // SQLite only
	watchdog *watchdog   // PostgreSQL only
}

// Open opens a SQLite file, creating it if need be, or a postgres:// URL, and
// brings the schema up to date. What it cannot use it refuses, and leaves
// untouched. No error holds a URL's password.
func Open(ctx context.Context, db string) (*Store, error) { return open(ctx, db, true) }

// OpenExisting is [Open] for commands that have no use for an empty database.
func OpenExisting(ctx context.Context, db string) (*Store, error) { return open(ctx, db, false) }

func open(ctx context.Context, db string, create bool) (*Store, error) {
	at, err := parseAddress(db)
	if err != nil {
		return nil, err
	}
	s := &Store{address: at}
	if s.postgres != nil {
		err = s.openPostgres(ctx, create)
	} else {
		err = s.openSQLite(ctx, create)
	}
	if err == nil {
		s.writer, err = s.startWriter(ctx)
	}
	if err != nil {
		return nil, errors.Join(at.failed(err), s.closePools())
	}
	return s, nil
}

func openGORM(dialector gorm.Dialector) (*gorm.DB, error) {
	// GORM's own log would print seeds with the SQL.
	return gorm.Open(dialector, &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true, DisableAutomaticPing: true})
}

// keep makes a pool the store's, to hold size connections until [Store.Close].
func (s *Store) keep(pool *sql.DB, size int) *sql.DB {
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	s.pools = append(s.pools, pool)
	return pool
}

// Close finishes the writes that are waiting, and closes the database.
func (s *Store) Close() error {
	s.writer.stop()
	return s.closePools()
}

func (s *Store) closePools() error {
	var err error
	for _, pool := range s.pools {
		err = errors.Join(err, pool.Close())
	}
	if s.postgres != nil {
		return nil // a connection that is already lost fails to close, and nothing depends on it
	}
	return err
}

// query runs one query, and gives up on a database that hangs.
func (s *Store) query(ctx context.Context, query func(db *gorm.DB) error) error {
	return unavailable(s.watchdog.guard(ctx, func(ctx context.Context, _ func()) error {
		return query(s.reads.WithContext(ctx))
	}))
}

// read is query for several, which all see one state of the database.
func (s *Store) read(ctx context.Context, queries func(tx *gorm.DB) error) error {
	options := &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead}
	return s.query(ctx, func(db *gorm.DB) error { return db.Transaction(queries, options) })
}

// ErrNotFound is an id that no game has.
var ErrNotFound = problem.New(problem.NotFound, "no_such_game")

// unavailable marks an error of the database; it lets our own through.
func unavailable(err error) error {
	if err == nil || problem.HasCode(err) || errors.Is(err, ErrConflict) {
		return err
	}
	return problem.Failed(problem.Unavailable, "database_unavailable", err)
}
