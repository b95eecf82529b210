package store

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"gorm.io/gorm"
)

// Write runs a write of the test's own.
func (s *Store) Write(gameID string, run func(tx *gorm.DB) error) error {
	return s.writer.do(context.Background(), gameID, func(tx *batch) error { return run(tx.DB) })
}

// InOneBatch queues one write from each call, in order, while the writer is kept
// busy. finish lets the writer go, and returns the calls' errors.
func (s *Store) InOneBatch(calls ...func() error) (finish func() []error) {
	var running sync.WaitGroup
	busy, release := make(chan struct{}), make(chan struct{})
	running.Go(func() {
		_ = s.Write("", func(*gorm.DB) error {
			close(busy)
			<-release
			return nil
		})
	})
	<-busy
	errs := make([]error, len(calls))
	for i, call := range calls {
		running.Go(func() { errs[i] = call() })
		for len(s.writer.waiting) <= i {
			runtime.Gosched()
		}
	}
	return func() []error {
		close(release)
		running.Wait()
		return errs
	}
}

// Spy shows see every query that reads rows.
func (s *Store) Spy(see func(query string, args []any)) error {
	return s.db.Read(context.Background(), func(reads *gorm.DB) error {
		spy := func(db *gorm.DB) {
			if !db.DryRun { // as a subquery is
				see(db.Statement.SQL.String(), db.Statement.Vars)
			}
		}
		return errors.Join(reads.Callback().Query().After("gorm:query").Register("spy", spy), reads.Callback().Row().After("gorm:row").Register("spy", spy))
	})
}

// QueueSize is how many writes can wait.
func (s *Store) QueueSize() int { return cap(s.writer.waiting) }

// ReadersSetting returns one of PostgreSQL's settings, as reads have it.
func (s *Store) ReadersSetting(name string) (value string, err error) {
	err = s.query(context.Background(), func(db *gorm.DB) error { return db.Raw("SELECT current_setting(?)", name).Scan(&value).Error })
	return value, err
}
