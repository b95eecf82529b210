package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"gorm.io/gorm"
)

const (
	// A batch that loses a deadlock is run again, once the winner has had a head start.
	maxDeadlocks = 2
	headStart    = 100 * time.Millisecond
)

// writer is the one goroutine that writes. Sharing a transaction among all the
// writes that wait spreads the cost of its flush to disk.
type writer struct {
	db                    *gorm.DB
	advanceGame, saveMove *sql.Stmt
	watchdog              *watchdog
	checkInPlace          func() error
	shared                bool // other servers use the database, across a network
	// failing is set by a failed write, and cleared by a [Store.Ping] that can write.
	failing atomic.Bool
	// stalls counts the attempts that failed after a wait, since the last commit.
	stalls int

	queue *queue
	done  chan struct{}
}

type write struct {
	// contested names the row that another server may want too. It orders a
	// batch, so that servers take row locks in one order.
	contested string
	// changed is told to the other servers, once the write is committed.
	changed Versions
	// run may be called again after a rollback. It returns errLostRace only if
	// it has changed nothing; any other error undoes the transaction.
	run func(tx *batch) error
	// loneMove, if set, is all that run does, in a form that can share a round trip.
	loneMove *Change
	result   chan error
}

var errLostRace = errors.New("lost a race")

func (s *Store) startWriter(ctx context.Context) (*writer, error) {
	w := &writer{
		db: s.writes, watchdog: s.watchdog, checkInPlace: s.checkInPlace, shared: s.postgres != nil,
		queue: newQueue(), done: make(chan struct{}),
	}
	var err error
	if w.advanceGame, err = w.db.ConnPool.PrepareContext(ctx, advanceGameSQL); err != nil {
		return nil, err
	}
	if w.saveMove, err = w.db.ConnPool.PrepareContext(ctx, saveMoveSQL); err != nil {
		return nil, err
	}
	go w.loop()
	return w, nil
}

func (w *writer) stop() {
	w.queue.close()
	<-w.done
}

// do submits a write to one game's rows, or to no game's for "". The other
// servers then look at that game again.
func (w *writer) do(ctx context.Context, gameID string, run func(tx *batch) error) error {
	queued := &write{contested: gameID, run: run}
	if gameID != "" && w.shared {
		queued.changed = Versions{gameID: anyVersion}
	}
	return w.submit(ctx, queued)
}

// submit returns once the write is on disk, or has failed. After it is queued ctx
// no longer counts, so that the caller always learns what happened.
func (w *writer) submit(ctx context.Context, queued *write) error {
	queued.result = make(chan error, 1)
	err := w.queue.add(ctx, queued)
	if err == nil {
		err = <-queued.result
	}
	if errors.Is(err, errLostRace) {
		return ErrConflict
	}
	return unavailable(err)
}

func (w *writer) loop() {
	defer close(w.done)
	for writes := w.queue.nextBatch(); writes != nil; writes = w.queue.nextBatch() {
		slices.SortStableFunc(writes, func(a, b *write) int { return cmp.Compare(a.contested, b.contested) })
		w.commit(writes)
	}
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
		if isDeadlock(err) && deadlocks < maxDeadlocks {
			deadlocks++
			time.Sleep(headStart)
			continue
		}
		refused := isRefusal(err)
		stalled := !refused && time.Since(began) >= lockTimeout/2
		if !refused {
			w.failing.Store(true)
		}
		if stalled {
			w.stalls++
		}
		switch {
		case stalled && (culprit < 0 || w.stalls > 1):
			// More than one row is locked or away. Those in line would only wait as long again.
			fail(w.queue.takeWaiting(writes, len(writes)+cap(w.queue.waiting)), err)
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
