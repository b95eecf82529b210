package limit

import (
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/time/rate"
)

// quota is how many things a client may make. Only a success is counted, and those
// under way hold their place, so that many requests at once make no more.
type quota struct {
	bucket *rate.Limiter
	clock  clockwork.Clock

	mu     sync.Mutex
	making int
}

func (q *quota) make(create func() (any, error), refuse func(wait time.Duration) error) (created any, err error) {
	if wait := q.begin(); wait > 0 {
		return nil, refuse(wait)
	}
	defer func() { q.end(err == nil) }()
	return create()
}

func (q *quota) begin() (wait time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if wait = timeUntil(q.bucket, float64(q.making+1), q.clock.Now()); wait == 0 {
		q.making++
	}
	return wait
}

func (q *quota) end(made bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.making--
	if made {
		q.bucket.ReserveN(q.clock.Now(), 1)
	}
}

func (q *quota) isUnspent() bool {
	return timeUntil(q.bucket, float64(q.bucket.Burst()), q.clock.Now()) == 0
}

func timeUntil(bucket *rate.Limiter, tokens float64, now time.Time) time.Duration {
	if bucket.Limit() == rate.Inf {
		return 0
	}
	return time.Duration(max(0, tokens-bucket.TokensAt(now)) / float64(bucket.Limit()) * float64(time.Second))
}
