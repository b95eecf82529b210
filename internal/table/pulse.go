package table

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/doudizhu/doudizhu/internal/store"
)

const (
	beatEvery = time.Second
	// shortestOutage is how long every server must have been silent for clocks to be put back.
	shortestOutage = 2 * time.Second
)

// pulse keeps the time of an outage off the players' clocks. One goroutine at a time uses it.
type pulse struct {
	// steady is false at the start, and once the database has failed or stalled.
	steady bool
	last   time.Time
	// called is the time of the last roll call.
	called time.Time
	// steadyAt is when it last became steady, in microseconds. Any goroutine may read it.
	steadyAt atomic.Int64
}

// everybodyBackAt is when those whom the last outage cut off have had time to connect again.
func (p *pulse) everybodyBackAt() time.Time { return store.Time(p.steadyAt.Load()).Add(presenceLasts) }

// beat must succeed before a sweep, which would otherwise enforce clocks that ran in an outage.
func (s *Service) beat(ctx context.Context) error {
	now := s.now()
	if !s.pulse.steady {
		resumed, err := s.config.Store.ResumeClocks(ctx, now, shortestOutage)
		if err != nil {
			return err
		}
		s.report("news of resumed clocks is held up", s.catchUp(resumed))
	} else if now.Sub(s.pulse.last).Abs() < beatEvery {
		return nil
	}
	err := s.config.Store.Beat(ctx, now)
	if err != nil {
		return err
	}
	if !s.pulse.steady {
		s.pulse.steadyAt.Store(now.UnixMicro())
	}
	s.pulse.steady, s.pulse.last = true, now
	return nil
}

// beatAndSweep notes a database that stalls as it does one that fails.
func (s *Service) beatAndSweep() error {
	began := time.Now()
	err := s.beat(s.running)
	if err == nil && time.Since(began) < shortestOutage {
		err = s.sweep()
	}
	if now := s.now(); err == nil && time.Since(began) < shortestOutage && now.Sub(s.pulse.called).Abs() >= rollCallEvery {
		s.pulse.called, err = now, s.callRoll(now)
	}
	if s.running.Err() == nil && (err != nil || time.Since(began) >= shortestOutage) {
		s.pulse.steady = false
	}
	return err
}

// lastBeat marks where an outage begins, as the server stops.
func (s *Service) lastBeat() {
	if s.pulse.steady {
		ctx, cancel := context.WithTimeout(context.Background(), shortestOutage)
		defer cancel()
		_ = s.config.Store.Beat(ctx, s.now()) // or the beat before stands
	}
}
