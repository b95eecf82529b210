// Package match finds people to play with. A seek is a row in the database. Every server reads the
// waiting ones in rounds and tries to seat them, and the database lets only one succeed.
package match

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
)

const (
	roundEvery = 250 * time.Millisecond
	tidyEvery  = time.Minute
	// seekersInARound bounds a round's work. The rest have waited less, and come next.
	seekersInARound = 5000
	// seatWidth games are made at once, so that they share transactions.
	seatWidth = 64
)

// Config is what a [Service] needs. Every field is required.
type Config struct {
	Store  *store.Store
	Tables *table.Service
	Clock  clockwork.Clock
	Log    *slog.Logger
}

// Service is one server's matchmaker. It is safe for concurrent use.
type Service struct {
	config Config
	// hurry begins a round without waiting for its time.
	hurry chan struct{}

	mu   sync.Mutex
	next *round

	// running ends when the service drains.
	running    context.Context
	drain      context.CancelFunc
	background sync.WaitGroup
}

// round is one look at all the seeks.
type round struct {
	done chan struct{}
	// stillWaiting has the ids of the seeks that it saw and left. It is read only after done.
	stillWaiting map[string]bool
}

func newRound() *round { return &round{done: make(chan struct{}), stillWaiting: map[string]bool{}} }

// Start returns a service that seats seekers until [Service.Close].
func Start(config Config) *Service {
	s := &Service{config: config, hurry: make(chan struct{}, 1), next: newRound()}
	s.running, s.drain = context.WithCancel(context.Background())
	s.background.Go(s.matchForever)
	return s
}

// Drain stops the rounds, and ends every wait.
func (s *Service) Drain() { s.drain() }

// Close drains the service, and returns when it has stopped using the store.
func (s *Service) Close() {
	s.Drain()
	s.background.Wait()
}

// nextRound returns a round that has not begun, and so will see all that is committed by now.
func (s *Service) nextRound() *round {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.next
}

func (s *Service) beginRound() (begun *round) {
	s.mu.Lock()
	defer s.mu.Unlock()
	begun, s.next = s.next, newRound()
	return begun
}

func (s *Service) matchForever() {
	ticker := time.NewTicker(roundEvery)
	defer ticker.Stop()
	var failing bool
	for tidied := s.now(); ; {
		select {
		case <-ticker.C:
		case <-s.hurry:
		case <-s.running.Done():
			return
		}
		round := s.beginRound()
		err := problem.Recovered(func() error { return s.match(round) })
		close(round.done)
		if now := s.now(); err == nil && now.Sub(tidied).Abs() >= tidyEvery {
			tidied, err = now, s.config.Store.ForgetSeeks(s.running, now)
		}
		if err != nil && !failing && s.running.Err() == nil {
			s.config.Log.Error("matchmaking is held up", "error", err)
		}
		failing = err != nil
	}
}

func (s *Service) match(round *round) error {
	now := s.now()
	seekers, err := s.config.Store.Seekers(s.running, now, seekersInARound)
	if err != nil {
		return err
	}
	for i := range seekers {
		round.stillWaiting[seekers[i].Seek.ID] = true
	}
	var group errgroup.Group
	group.SetLimit(seatWidth)
	for _, match := range tablesFor(seekers, now) {
		for _, seeker := range match.Seekers {
			delete(round.stillWaiting, seeker.Seek.ID)
		}
		group.Go(func() error {
			if err := problem.Recovered(func() error { return s.config.Tables.SeatMatch(s.running, match) }); !errors.Is(err, store.ErrConflict) {
				return err
			}
			return nil // another server was first, or somebody gave up
		})
	}
	return group.Wait()
}

func (s *Service) now() time.Time { return store.Time(s.config.Clock.Now().UnixMicro()) }
