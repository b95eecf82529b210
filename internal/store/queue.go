package store

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	maxBatch = 256
	// gatherFor is the longest that a write waits for company.
	gatherFor = 2 * time.Millisecond
)

// queue is the writes that wait for the writer, which alone takes from it.
type queue struct {
	closing sync.RWMutex
	closed  bool
	waiting chan *write

	// crowd is how many writes have lately been under way at once.
	crowd, lastBatch int
}

func newQueue() *queue { return &queue{waiting: make(chan *write, 4*maxBatch)} }

func (q *queue) add(ctx context.Context, queued *write) error {
	q.closing.RLock()
	defer q.closing.RUnlock()
	if q.closed {
		return errors.New("the store is closed")
	}
	select {
	case q.waiting <- queued:
		return nil
	default: // asking ctx for its channel has a cost, and the queue is seldom full
	}
	select {
	case q.waiting <- queued:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (q *queue) close() {
	q.closing.Lock()
	defer q.closing.Unlock()
	if !q.closed {
		q.closed = true
		close(q.waiting)
	}
}

// nextBatch returns nil once the queue is closed and empty. In a crowd it waits
// briefly for half of it: those just answered are about to come back, and would
// otherwise queue behind a flush for the quickest one alone.
func (q *queue) nextBatch() []*write {
	q.crowd = max(q.lastBatch+len(q.waiting), q.crowd*63/64)
	first, open := <-q.waiting
	if !open {
		return nil
	}
	writes := q.takeWaiting(append(make([]*write, 0, q.crowd), first), maxBatch)
	if wanted := min(q.crowd/2, maxBatch); len(writes) < wanted {
		writes = q.gather(writes, wanted)
	}
	q.lastBatch = len(writes)
	return writes
}

func (q *queue) gather(writes []*write, wanted int) []*write {
	timeUp := time.After(gatherFor)
	for len(writes) < wanted {
		select {
		case next, open := <-q.waiting:
			if !open {
				return writes
			}
			writes = q.takeWaiting(append(writes, next), maxBatch)
		case <-timeUp:
			q.crowd /= 2 // it may have left
			return writes
		}
	}
	return writes
}

func (q *queue) takeWaiting(writes []*write, limit int) []*write {
	for len(writes) < limit && len(q.waiting) > 0 {
		writes = append(writes, <-q.waiting)
	}
	return writes
}
