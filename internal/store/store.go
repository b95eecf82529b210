// Package store holds every query and transaction, for SQLite and PostgreSQL.
// Writes go through one goroutine, which commits many of them in one
// transaction; reads have a pool of their own. A failure of the database is
// reported as unavailable.
package store

import (
	"context"
	"database/sql"
	"errors"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store/database"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db     *database.DB
	writer *writer
}

// Open opens a SQLite file, creating it if need be, or a postgres:// URL, and
// brings the schema up to date. What it cannot use it refuses, and leaves
// untouched. No error holds a URL's password.
func Open(ctx context.Context, db string) (*Store, error) { return open(ctx, db, database.Creating) }

// OpenToServe is [Open] for a server. It refuses a SQLite file that another server is using.
func OpenToServe(ctx context.Context, db string) (*Store, error) {
	return open(ctx, db, database.Serving)
}

// OpenExisting is [Open] for commands that have no use for an empty database.
func OpenExisting(ctx context.Context, db string) (*Store, error) {
	return open(ctx, db, database.Existing)
}

func open(ctx context.Context, address string, use database.Use) (*Store, error) {
	at, err := database.Parse(address)
	if err != nil {
		return nil, err
	}
	db, err := at.Open(ctx, use)
	if err != nil {
		return nil, err
	}
	writer, err := startWriter(ctx, db)
	if err != nil {
		return nil, errors.Join(at.Failed(err), db.Close())
	}
	return &Store{db, writer}, nil
}

// Close finishes the writes that are waiting, and closes the database.
func (s *Store) Close() error {
	s.writer.stop()
	return s.db.Close()
}

// query runs one query, and gives up on a database that hangs.
func (s *Store) query(ctx context.Context, query func(db *gorm.DB) error) error {
	return unavailable(s.db.Read(ctx, query))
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
