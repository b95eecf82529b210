package store

import (
	"context"
	"database/sql"
	"errors"
	"maps"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/problem"
)

// batch is one transaction.
type batch struct {
	*gorm.DB
	advanceGame, saveMove *sql.Stmt
	remote                bool   // each statement costs a round trip
	progress              func() // tells the watchdog that the database still answers
}

// attempt runs writes in one transaction. If that fails, culprit is the write
// that broke it, or -1.
func (w *writer) attempt(writes []*write) (results []error, culprit int, err error) {
	results, culprit = make([]error, len(writes)), -1
	if err := w.checkInPlace(); err != nil {
		return results, culprit, err
	}
	err = w.watchdog.guard(context.Background(), func(ctx context.Context, progress func()) error {
		return w.db.WithContext(ctx).Transaction(func(db *gorm.DB) error {
			sqlTx := db.Statement.ConnPool.(*sql.Tx)
			tx := &batch{
				DB: db, advanceGame: sqlTx.StmtContext(ctx, w.advanceGame), saveMove: sqlTx.StmtContext(ctx, w.saveMove),
				remote: w.shared, progress: progress,
			}
			news := News{}
			for i, write := range writes {
				if results[i] = tx.run(write); results[i] == nil {
					maps.Copy(news, write.news)
				} else if !errors.Is(results[i], errLostRace) {
					culprit = i
					return results[i]
				}
			}
			return tx.announce(news)
		})
	})
	if errors.Is(err, errHung) {
		culprit = -1
	}
	return results, culprit, err
}

// run turns a panic into an error, since it would end the whole server here.
func (tx *batch) run(write *write) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = problem.From(problem.Panicked(cause))
		}
	}()
	tx.progress()
	return write.run(tx)
}

// isRefusal reports whether a write itself gave up, with the database in good health.
func isRefusal(err error) bool {
	_, ours := errors.AsType[*problem.Error](err)
	return ours || errors.Is(err, ErrConflict)
}
