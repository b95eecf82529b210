// Package tournament has entrants play the same deals, as ordinary games, and ranks them.
//
// Each entrant plays the boards in order, one game at a time, and their row says how far they are.
// Any server may deal the next game, and the database lets only one succeed. Standings are
// derived from the games.
package tournament

import (
	"context"
	"hash/maphash"
	"log/slog"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
)

// Config is what a [Service] needs. Every field is required.
type Config struct {
	Store  *store.Store
	Tables *table.Service
	Clock  clockwork.Clock
	Log    *slog.Logger
}

// Service is one server's part in all the tournaments. It is safe for concurrent use.
type Service struct {
	config Config
	// tending keeps this server's requests and its sweep from doing the same work at once.
	tending  [64]sync.Mutex
	spread   maphash.Seed
	rankings rankings

	// running ends when the service drains.
	running    context.Context
	drain      context.CancelFunc
	background sync.WaitGroup
}

// Start returns a service that deals games until [Service.Close].
func Start(config Config) *Service {
	s := &Service{config: config, spread: maphash.MakeSeed()}
	s.running, s.drain = context.WithCancel(context.Background())
	s.background.Go(s.sweepForever)
	return s
}

// Drain stops the dealing, and ends every wait.
func (s *Service) Drain() { s.drain() }

// Close drains the service, and returns when it has stopped using the store.
func (s *Service) Close() {
	s.Drain()
	s.background.Wait()
}

func (s *Service) now() time.Time { return store.Time(s.config.Clock.Now().UnixMicro()) }

// await calls look, and again whenever there is news for either reader, until it is done or the wait is over.
func (s *Service) await(ctx context.Context, wait time.Duration, reader, otherReader string, look func() (done bool, err error)) error {
	if wait == 0 {
		_, err := look()
		return err
	}
	inbox, closeInbox := s.config.Store.OpenInbox(reader)
	defer closeInbox()
	other, closeOther := s.config.Store.OpenInbox(otherReader)
	defer closeOther()
	timer := s.config.Clock.NewTimer(wait)
	defer timer.Stop()
	for isLast := false; ; {
		if done, err := look(); done || isLast || err != nil {
			return err
		}
		select {
		case <-inbox.Ready:
			inbox.Take()
		case <-other.Ready:
			other.Take()
		case <-timer.Chan():
			isLast = true
		case <-s.running.Done():
			isLast = true
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
