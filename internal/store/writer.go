package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/doudizhu/doudizhu/internal/store/database"
)

// maxBatch is the most writes that share a transaction.
const maxBatch = 256

var errLostRace = errors.New("lost a race")

// writer is the one goroutine that writes. Sharing a transaction among all the
// writes that wait spreads the cost of its flush to disk.
type writer struct {
	db                    *database.DB
	advanceGame, saveMove *sql.Stmt
	// failing is set by a failed write, and cleared by a [Store.Ping] that can write.
	failing atomic.Bool
	// stalls counts the attempts that failed after a wait, since the last commit.
	stalls int
	// inboxes get the news of each commit.
	inboxes inboxes

	closing sync.RWMutex
	closed  bool
	waiting chan *write
	done    chan struct{}
}

type write struct {
	// contested names the row that another server may want too. It orders a
	// batch, so that servers take row locks in one order.
	contested string
	// run may be called again after a rollback. It returns errLostRace only if
	// it has changed nothing; any other error undoes the transaction.
	run func(tx *batch) error
	// plainMove is all that run writes, if PostgreSQL can take it with others in one statement.
	plainMove *Change
	result    chan error
}

func startWriter(ctx context.Context, db *database.DB) (*writer, error) {
	w := &writer{db: db, waiting: make(chan *write, 4*maxBatch), done: make(chan struct{})}
	var err error
	if w.advanceGame, err = db.Prepare(ctx, advanceGameSQL); err != nil {
		return nil, err
	}
	if w.saveMove, err = db.Prepare(ctx, saveMoveSQL); err != nil {
		return nil, err
	}
	go w.loop()
	return w, nil
}

// stop finishes the writes that wait.
func (w *writer) stop() {
	w.closing.Lock()
	defer w.closing.Unlock()
	if !w.closed {
		w.closed = true
		close(w.waiting)
	}
	<-w.done
}

// do submits a write to one game's rows, or to no game's for "". The other
// servers then look at that game again.
func (w *writer) do(ctx context.Context, gameID string, run func(tx *batch) error) error {
	return w.submit(ctx, &write{contested: gameID, run: func(tx *batch) error {
		if gameID != "" {
			tx.changed[gameID] = anyVersion
		}
		return run(tx)
	}})
}

// submit returns once the write is on disk, or has failed. After it is queued ctx
// no longer counts, so that the caller always learns what happened.
func (w *writer) submit(ctx context.Context, queued *write) error {
	queued.result = make(chan error, 1)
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
	case w.waiting <- queued:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) loop() {
	defer close(w.done)
	for first := range w.waiting {
		writes := w.takeWaiting([]*write{first}, maxBatch)
		slices.SortStableFunc(writes, func(a, b *write) int { return cmp.Compare(a.contested, b.contested) })
		w.commit(w.commitPlainMoves(writes))
	}
}

func (w *writer) takeWaiting(writes []*write, limit int) []*write {
	for len(writes) < limit && len(w.waiting) > 0 {
		writes = append(writes, <-w.waiting)
	}
	return writes
}
