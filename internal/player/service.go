// Package player keeps who people are from game to game: guests, accounts and their tokens.
package player

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/store"
)

const tidyEvery = time.Minute

// Config is what a [Service] needs. Every field is required.
type Config struct {
	Store *store.Store
	Clock clockwork.Clock
	Log   *slog.Logger
	// Hashing bounds how many passwords are hashed at once, since each takes a core and 19 MiB.
	Hashing *pool.Pool
}

// Service is the players of one database. It is safe for concurrent use.
type Service struct {
	config                     Config
	nameGuesses, clientGuesses *limit.Guesses
}

// New returns a service. A server also runs [Service.KeepTidy].
func New(config Config) *Service {
	return &Service{
		config:        config,
		nameGuesses:   limit.NewGuesses(10, 30*time.Second, config.Clock),
		clientGuesses: limit.NewGuesses(20, 6*time.Second, config.Clock),
	}
}

// KeepTidy runs [Service.Tidy] now and then, until ctx ends.
func (s *Service) KeepTidy(ctx context.Context) {
	for {
		if err := s.Tidy(ctx); err != nil && ctx.Err() == nil {
			s.config.Log.Error("old guests and sessions were not deleted", "error", err)
		}
		select {
		case <-s.config.Clock.After(tidyEvery):
		case <-ctx.Done():
			return
		}
	}
}

// Tidy drops the guests who never played and the sessions that have expired, and ends any deletion that was cut off.
func (s *Service) Tidy(ctx context.Context) (err error) {
	for more := true; more && err == nil; {
		more, err = s.config.Store.DropIdleGuests(ctx, s.now())
	}
	ids, findErr := s.config.Store.HalfDeleted(ctx, s.now())
	for _, id := range ids {
		err = errors.Join(err, s.erase(ctx, id))
	}
	return errors.Join(err, findErr, s.config.Store.ForgetSessions(ctx, s.now()))
}

func (s *Service) now() time.Time { return store.Time(s.config.Clock.Now().UnixMicro()) }
