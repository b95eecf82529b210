// Package table runs live games: seats and their tokens, the order of moves,
// clocks, bots' turns, and clients that wait.
//
// A change is checked on a copy of the game, committed, and only then shown to
// anybody. Memory is a cache of the database, which settles every race.
package table

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/store"
)

// Config is what a [Service] needs. Every field is required.
type Config struct {
	Store *store.Store
	// Archive has the games that forks start from.
	Archive *archive.Archive
	Clock   clockwork.Clock
	Log     *slog.Logger
	// BotPool runs bots' turns.
	BotPool *pool.Pool
	NewBot  func(name string) (bot.Bot, error)
	// AbandonAfter is how long a game may go without a move.
	AbandonAfter time.Duration
}

// Service is all the tables of one server. It is safe for concurrent use.
type Service struct {
	config Config

	mu      sync.Mutex
	entries map[string]*entry

	moves  atomic.Int64
	pulse  pulse
	visits visits

	// running ends when the service drains.
	running    context.Context
	drain      context.CancelFunc
	background sync.WaitGroup
}

// Start returns a service whose clocks and bots run until [Service.Close].
func Start(config Config) *Service {
	s := &Service{config: config, entries: map[string]*entry{}, visits: visits{byVisitor: map[visitor]*visit{}}}
	s.running, s.drain = context.WithCancel(context.Background())
	_ = s.beat(s.running) // so that no client sees a clock from before an outage; the sweep reports a failure
	ticker := config.Clock.NewTicker(sweepEvery)
	s.background.Go(func() { s.sweepForever(ticker) })
	s.background.Go(s.followPeers)
	return s
}

// Drain stops clocks and bots, and ends every wait and stream. Other requests
// are still served.
func (s *Service) Drain() {
	s.mu.Lock() // so that no bot starts between this and the wait in Close
	defer s.mu.Unlock()
	s.drain()
}

// Close drains the service, and returns when it has stopped using the store.
func (s *Service) Close() {
	s.Drain()
	s.background.Wait()
}

// GamesInMemory returns the size of the cache.
func (s *Service) GamesInMemory() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.entries)
}

// MovesStored counts the moves of live games since the service started.
func (s *Service) MovesStored() int64 { return s.moves.Load() }

// now is cut to what the database keeps, so that a game reads back as it was shown.
func (s *Service) now() time.Time { return store.Time(s.config.Clock.Now().UnixMicro()) }
