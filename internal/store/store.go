// Package store holds every query and transaction. Writes go through one
// goroutine, which commits whatever is waiting in one transaction; reads have a
// pool of their own. A failure of the database is reported as unavailable.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/doudizhu/doudizhu/internal/problem"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	reads     *gorm.DB
	writes    *gorm.DB
	pools     []*sql.DB
	versionOf *sql.Stmt
	writer    *writer
}

// Open opens the database at path, creating it if need be, and brings its
// schema up to date. What it cannot use it refuses, and leaves untouched.
func Open(ctx context.Context, path string) (*Store, error) { return open(ctx, path, true) }

// OpenExisting is [Open] for commands that have no use for an empty database.
func OpenExisting(ctx context.Context, path string) (*Store, error) { return open(ctx, path, false) }

func open(ctx context.Context, path string, create bool) (*Store, error) {
	s := &Store{}
	err := s.openSQLite(ctx, path, create)
	if err == nil {
		s.versionOf, err = prepare(ctx, s.reads, "SELECT version FROM games WHERE id = $1")
	}
	if err == nil {
		s.writer, err = startWriter(ctx, s.writes)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("database %s: %w", path, err), s.closePools())
	}
	return s, nil
}

func openGORM(dialector gorm.Dialector) (*gorm.DB, error) {
	// GORM's own log would print seeds with the SQL.
	return gorm.Open(dialector, &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true})
}

func prepare(ctx context.Context, db *gorm.DB, query string) (*sql.Stmt, error) {
	return db.ConnPool.PrepareContext(ctx, query)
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
	return err
}

// Ping fails unless the database answers a query.
func (s *Store) Ping(ctx context.Context) error {
	var ids []string
	return unavailable(s.reads.WithContext(ctx).Table("games").Limit(1).Pluck("id", &ids).Error)
}

// read runs queries against one state of the database.
func (s *Store) read(ctx context.Context, queries func(tx *gorm.DB) error) error {
	options := &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead}
	return unavailable(s.reads.WithContext(ctx).Transaction(queries, options))
}

// ErrNotFound is an id that no game has.
var ErrNotFound = problem.New(problem.NotFound, "there is no game with this id")

// unavailable marks an error of the database; it lets our own through.
func unavailable(err error) error {
	if _, ours := errors.AsType[*problem.Error](err); ours || err == nil || errors.Is(err, ErrConflict) {
		return err
	}
	return &problem.Error{
		Code: problem.Unavailable, Cause: err,
		Detail: "the database is unavailable; try again with the same seq or Idempotency-Key",
	}
}
