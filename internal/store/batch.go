package store

import (
	"database/sql"
	"errors"
	"maps"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store/database"
)

const (
	// A batch that loses a deadlock is run again, once the winner has had a head start.
	maxDeadlocks = 2
	headStart    = 100 * time.Millisecond
)

// batch is one transaction.
type batch struct {
	*gorm.DB
	advanceGame, saveMove *sql.Stmt
	remote                bool // other servers listen, and each statement costs a round trip
	// changed and news are the present write's. They are told once it is committed.
	changed Versions
	news    []news
}

// commit answers every write. One that fails is taken out and the others are run
// again. A failed COMMIT is never retried, since it may have gone through.
func (w *writer) commit(writes []*write) {
	for deadlocks := 0; len(writes) > 0; {
		began := time.Now()
		results, culprit, err := w.attempt(writes)
		if err == nil {
			w.stalls = 0
			for i, write := range writes {
				write.result <- results[i]
			}
			return
		}
		if database.IsDeadlock(err) && deadlocks < maxDeadlocks {
			deadlocks++
			time.Sleep(headStart)
			continue
		}
		refused := isRefusal(err)
		stalled := !refused && (database.IsTimeout(err) || time.Since(began) >= database.LockTimeout/2)
		if !refused {
			w.failing.Store(true)
		}
		if stalled {
			w.stalls++
		}
		switch {
		case stalled && (culprit < 0 || w.stalls > 1):
			// More than one row is locked or away. Those in line would only wait as long again.
			fail(w.takeWaiting(writes, len(writes)+cap(w.waiting)), err)
			return
		case culprit < 0:
			fail(writes, err)
			return
		case errors.Is(err, ErrConflict) && len(writes) > 1:
			// It may have lost to a batch mate, which its caller cannot see until that is committed.
			defer w.commit([]*write{writes[culprit]})
			writes = slices.Delete(writes, culprit, culprit+1)
		default:
			writes[culprit].result <- err
			writes = slices.Delete(writes, culprit, culprit+1)
		}
	}
}

func fail(writes []*write, err error) {
	for _, write := range writes {
		write.result <- err
	}
}

// attempt runs writes in one transaction. If that fails, culprit is the write
// that broke it, or -1.
func (w *writer) attempt(writes []*write) (results []error, culprit int, err error) {
	results, culprit = make([]error, len(writes)), -1
	var allNews []news
	err = w.db.Write(func(db *gorm.DB) error {
		ctx, sqlTx := db.Statement.Context, db.Statement.ConnPool.(*sql.Tx)
		tx := &batch{
			DB: db, advanceGame: sqlTx.StmtContext(ctx, w.advanceGame), saveMove: sqlTx.StmtContext(ctx, w.saveMove),
			remote: w.db.IsPostgres(),
		}
		changed := Versions{}
		for i, write := range writes {
			tx.changed, tx.news = Versions{}, nil
			results[i] = problem.Recovered(func() error { return write.run(tx) })
			if results[i] == nil {
				maps.Copy(changed, tx.changed)
				allNews = append(allNews, tx.news...)
			} else if !errors.Is(results[i], errLostRace) {
				culprit = i
				return results[i]
			}
		}
		return tx.announce(changed, allNews)
	})
	if err == nil {
		w.inboxes.deliver(allNews)
	} else if errors.Is(err, database.ErrHung) {
		culprit = -1
	}
	return results, culprit, err
}

// isRefusal reports whether a write itself gave up, with the database in good health.
func isRefusal(err error) bool {
	return problem.HasCode(err) || errors.Is(err, ErrConflict)
}

// takeTurns holds other servers' transactions that name the same topic until this one ends.
func (tx *batch) takeTurns(topic string) error {
	if !tx.remote {
		return nil
	}
	return tx.Exec("SELECT pg_advisory_xact_lock(hashtext(?))", "doudizhu "+topic).Error
}
