package apitest

import (
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

// Clock is a fake clock whose tickers fire once for each [Clock.Advance]. Those of clockwork step
// through every period, which for the sweep is 126 million steps a year.
type Clock struct {
	*clockwork.FakeClock

	mu      sync.Mutex
	tickers map[*ticker]bool
}

func newClock(now time.Time) *Clock {
	return &Clock{FakeClock: clockwork.NewFakeClockAt(now), tickers: map[*ticker]bool{}}
}

// Advance moves the time on, and fires what is due.
func (c *Clock) Advance(by time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.FakeClock.Advance(by)
	for t := range c.tickers {
		select {
		case due := <-t.timer.Chan():
			t.timer.Reset(t.period - c.Since(due)%t.period)
			if len(t.ticks) == 0 {
				t.ticks <- due
			}
		default:
		}
	}
}

// NewTicker returns a ticker that counts as one timer for BlockUntilContext.
func (c *Clock) NewTicker(period time.Duration) clockwork.Ticker {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := &ticker{clock: c, timer: c.NewTimer(period), period: period, ticks: make(chan time.Time, 1)}
	c.tickers[t] = true
	return t
}

type ticker struct {
	clock  *Clock
	timer  clockwork.Timer
	period time.Duration
	ticks  chan time.Time
}

func (t *ticker) Chan() <-chan time.Time { return t.ticks }

func (t *ticker) Reset(period time.Duration) {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	t.period, t.clock.tickers[t] = period, true
	t.timer.Reset(period)
}

func (t *ticker) Stop() {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	delete(t.clock.tickers, t)
	t.timer.Stop()
}
