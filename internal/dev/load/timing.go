package load

import (
	"math"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// rounds is how often a figure and its baseline take turns, so that a change in
// the machine's speed falls on both.
const rounds = 5

// client makes one request at a time, and the next as soon as it has the answer.
type client interface {
	// step makes a request, and reports whether it is of the kind being measured.
	step() (counts bool, err error)
}

// repeater is a client whose requests all count, and must all be answered 200.
type repeater struct {
	conn *conn
	next func(sent int) request
	sent int
}

func (r *repeater) step() (bool, error) {
	_, err := r.conn.expect(http.StatusOK, r.next(r.sent))
	r.sent++
	return true, err
}

// timing is the requests that counted, and the time in which they were made.
type timing struct {
	elapsed time.Duration
	took    []time.Duration
}

func (t *timing) perSecond() float64 { return float64(len(t.took)) / t.elapsed.Seconds() }

// percentile returns the least time that this share of the requests kept within.
func (t *timing) percentile(share float64) time.Duration {
	slices.Sort(t.took)
	return t.took[int(math.Ceil(share*float64(len(t.took))))-1]
}

// contender is one side of a comparison: it runs for a time, and adds to a timing.
type contender func(*timing, time.Duration) error

// driving runs all clients at once for a time, and each until a request has counted.
func driving[C client](clients []C) contender {
	return func(t *timing, duration time.Duration) error {
		began, took := time.Now(), make([][]time.Duration, len(clients))
		err := each(clients, func(i int, c C) error {
			for sent := time.Now(); sent.Sub(began) < duration || took[i] == nil; {
				counts, err := c.step()
				if err != nil {
					return err
				}
				answered := time.Now()
				if counts {
					took[i] = append(took[i], answered.Sub(sent))
				}
				sent = answered
			}
			return nil
		})
		t.elapsed += time.Since(began)
		t.took = append(t.took, slices.Concat(took...)...)
		return err
	}
}

// alternate times each contender for duration in all, after a round to warm up.
func alternate(duration time.Duration, contenders ...contender) ([]timing, error) {
	timings := make([]timing, len(contenders))
	for round := range 1 + rounds {
		for i, contend := range contenders {
			if err := contend(&timings[i], duration/rounds); err != nil {
				return nil, err
			}
		}
		if round == 0 {
			clear(timings)
		}
	}
	return timings, nil
}

// each calls work for all items at once.
func each[T any](items []T, work func(int, T) error) error {
	var group errgroup.Group
	for i, item := range items {
		group.Go(func() error { return work(i, item) })
	}
	return group.Wait()
}

// together runs all jobs at once.
func together(jobs ...func() error) error {
	return each(jobs, func(_ int, job func() error) error { return job() })
}

// atOnce runs a job many times at once.
func atOnce(times int, job func() error) error {
	return together(slices.Repeat([]func() error{job}, times)...)
}
