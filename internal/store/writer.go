package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"

	"gorm.io/gorm"
)

const maxBatch = 256

// writer is the one goroutine that writes. Sharing a transaction among all the
// writes that wait spreads the cost of its flush to disk.
type writer struct {
	db                    *gorm.DB
	advanceGame, saveMove *sql.Stmt

	closing sync.RWMutex
	closed  bool
	queue   chan *write
	done    chan struct{}
}

type write struct {
	// gameID orders a batch, so that two servers take row locks in one order.
	gameID string
	// run may be called again after a rollback. It returns errLostRace only if
	// it has changed nothing; any other error undoes the transaction.
	run    func(tx *batch) error
	result chan error
}

// batch is one transaction.
type batch struct {
	*gorm.DB
	advanceGame, saveMove *sql.Stmt
}

var errLostRace = errors.New("lost a race")

func startWriter(ctx context.Context, db *gorm.DB) (*writer, error) {
	w := &writer{db: db, queue: make(chan *write, 4*maxBatch), done: make(chan struct{})}
	var err error
	if w.advanceGame, err = prepare(ctx, db, advanceGameSQL); err != nil {
		return nil, err
	}
	if w.saveMove, err = prepare(ctx, db, saveMoveSQL); err != nil {
		return nil, err
	}
	go w.loop()
	return w, nil
}

func (w *writer) stop() {
	w.closing.Lock()
	if !w.closed {
		w.closed = true
		close(w.queue)
	}
	w.closing.Unlock()
	<-w.done
}

// do returns once the write is on disk, or has failed. After it is queued ctx
// no longer counts, so that the caller always learns what happened.
func (w *writer) do(ctx context.Context, gameID string, run func(tx *batch) error) error {
	queued := &write{gameID: gameID, run: run, result: make(chan error, 1)}
	err := w.enqueue(ctx, queued)
	if err == nil {
		err = <-queued.result
	}
	if errors.Is(err, errLostRace) {
		return ErrConflict
	}
	return unavailable(err)
}

func (w *writer) enqueue(ctx context.Context, queued *write) error {
	w.closing.RLock()
	defer w.closing.RUnlock()
	if w.closed {
		return errors.New("the store is closed")
	}
	select {
	case w.queue <- queued:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) loop() {
	defer close(w.done)
	for first := range w.queue {
		writes := []*write{first}
		for len(writes) < maxBatch && len(w.queue) > 0 {
			writes = append(writes, <-w.queue)
		}
		slices.SortStableFunc(writes, func(a, b *write) int { return cmp.Compare(a.gameID, b.gameID) })
		w.commit(writes)
	}
}

// commit answers every write. One that fails is taken out and the others are run
// again. A failed COMMIT is never retried, since it may have gone through.
func (w *writer) commit(writes []*write) {
	for len(writes) > 0 {
		results, culprit, err := w.attempt(writes)
		if culprit < 0 {
			for i, write := range writes {
				write.result <- cmp.Or(err, results[i])
			}
			return
		}
		writes[culprit].result <- err
		writes = slices.Delete(writes, culprit, culprit+1)
	}
}

// attempt returns as culprit the write that broke the transaction, or -1.
func (w *writer) attempt(writes []*write) (results []error, culprit int, err error) {
	results, culprit = make([]error, len(writes)), -1
	err = w.db.Transaction(func(db *gorm.DB) error {
		sqlTx := db.Statement.ConnPool.(*sql.Tx)
		tx := &batch{DB: db, advanceGame: sqlTx.Stmt(w.advanceGame), saveMove: sqlTx.Stmt(w.saveMove)}
		for i, write := range writes {
			if results[i] = write.run(tx); results[i] != nil && !errors.Is(results[i], errLostRace) {
				culprit = i
				return results[i]
			}
		}
		return nil
	})
	return results, culprit, err
}
