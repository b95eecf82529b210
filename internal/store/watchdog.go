package store

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

const (
	// lockPatience is how long a write waits for a lock that another process holds.
	lockPatience = 2 * time.Second
	// answerWithin is how long PostgreSQL may be silent.
	answerWithin = 5 * time.Second
	// restFor is how long after a hang calls fail at once. Without it, requests
	// that wait in line for one game would each wait out the hang in turn.
	restFor = 500 * time.Millisecond
)

var errHung = fmt.Errorf("the database did not answer within %s", answerWithin)

// watchdog gives up on a database across a network. A nil one never does.
type watchdog struct{ hungAt atomic.Pointer[time.Time] }

// guard runs a call under a context that ends after answerWithin. A long call
// gets that time anew whenever it reports progress.
func (w *watchdog) guard(ctx context.Context, call func(ctx context.Context, progress func()) error) error {
	if w == nil {
		return call(ctx, func() {})
	}
	if at := w.hungAt.Load(); at != nil && time.Since(*at) < restFor {
		return errHung
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(answerWithin, func() { cancel(errHung) })
	defer timer.Stop()
	err := call(ctx, func() { timer.Reset(answerWithin) })
	if err != nil && errors.Is(context.Cause(ctx), errHung) {
		w.hungAt.Store(new(time.Now()))
		return errHung
	}
	return err
}
