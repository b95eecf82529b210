package store

import (
	"context"
	"database/sql"
	"errors"
	"maps"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// batch is one transaction.
type batch struct {
	*gorm.DB
	conn                  *sql.Conn // the transaction's own
	advanceGame, saveMove *sql.Stmt
	remote                bool   // each statement costs a round trip
	progress              func() // tells the watchdog that the database still answers
}

// attempt runs writes in one transaction. If that fails, culprit is the write
// that broke it, or -1.
func (w *writer) attempt(writes []*write) (results []error, culprit int, err error) {
	results, culprit = make([]error, 0, len(writes)), -1
	err = w.transact(func(tx *batch) error {
		for len(results) < len(writes) {
			results = append(results, tx.runFirst(writes[len(results):])...)
			if last := len(results) - 1; results[last] != nil && !errors.Is(results[last], errLostRace) {
				culprit = last
				return results[last]
			}
		}
		changed := Versions{}
		for i, write := range writes {
			if results[i] == nil {
				maps.Copy(changed, write.changed)
			}
		}
		return tx.announce(changed)
	})
	if errors.Is(err, errHung) {
		culprit = -1
	}
	return results, culprit, err
}

func (w *writer) transact(run func(tx *batch) error) error {
	if err := w.checkInPlace(); err != nil {
		return err
	}
	return w.watchdog.guard(context.Background(), func(ctx context.Context, progress func()) error {
		return w.db.WithContext(ctx).Connection(func(pinned *gorm.DB) error {
			conn := pinned.Statement.ConnPool.(*sql.Conn)
			return pinned.Transaction(func(db *gorm.DB) error {
				sqlTx := db.Statement.ConnPool.(*sql.Tx)
				return run(&batch{
					DB: db, conn: conn, advanceGame: sqlTx.StmtContext(ctx, w.advanceGame), saveMove: sqlTx.StmtContext(ctx, w.saveMove),
					remote: w.shared, progress: progress,
				})
			})
		})
	})
}

// runFirst returns the result of the first write, and of any that share its round trip.
func (tx *batch) runFirst(writes []*write) []error {
	tx.progress()
	if writes[0].loneMove != nil {
		return tx.pipeline(writes)
	}
	return []error{problem.Recovered(func() error { return writes[0].run(tx) })}
}

// isRefusal reports whether a write itself gave up, with the database in good health.
func isRefusal(err error) bool {
	return problem.HasCode(err) || errors.Is(err, ErrConflict)
}
