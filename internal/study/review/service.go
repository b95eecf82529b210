package review

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// reviewTimeout bounds the work on one review, its wait for the pool included, since
// no asker's context does.
const reviewTimeout = 100 * time.Second

// Service makes the review of each stored game once, and keeps it.
type Service struct {
	store  *store.Store
	pool   *pool.Pool
	log    *slog.Logger
	review func(ctx context.Context, record *replay.Record, graded func()) (*wire.Review, error)

	mu      sync.Mutex
	flights map[string]*flight
}

// flight is a review that is being made.
type flight struct {
	// payers has the way to charge each asker. Service.mu guards it.
	payers []func(took time.Duration)
	graded atomic.Int64 // moves
	landed chan struct{}
	body   []byte
	err    error
}

// NewService returns a service whose reviews each take one of the pool's cores.
func NewService(games *store.Store, analysis *pool.Pool, log *slog.Logger) *Service {
	return &Service{store: games, pool: analysis, log: log, review: full.ofRecord, flights: map[string]*flight{}}
}

// Review returns a stored game's review. All who ask at once share the work and
// its cost, and it goes on if they leave.
func (s *Service) Review(ctx context.Context, record *replay.Record, language phrase.Language) (*wire.Review, error) {
	if err := checkRecord(record); err != nil {
		return nil, err
	}
	body, err := s.store.Review(ctx, record.ID, Version)
	if err == nil && !isWhole(body) {
		body, err = s.await(ctx, record)
	}
	if err != nil {
		return nil, err
	}
	own := new(wire.Review)
	err = json.Unmarshal(body, own)
	putInto(language, own.Moves...)
	return own, err
}

// Progress says how far this server has come with a game's review.
func (s *Service) Progress(ctx context.Context, record *replay.Record) (*wire.ReviewProgress, error) {
	if err := checkRecord(record); err != nil {
		return nil, err
	}
	progress := &wire.ReviewProgress{Total: len(record.Moves)}
	s.mu.Lock()
	f := s.flights[record.ID]
	s.mu.Unlock()
	if f != nil {
		progress.Done = int(f.graded.Load())
		return progress, nil
	}
	body, err := s.store.Review(ctx, record.ID, Version)
	if body != nil {
		progress.Done = progress.Total
	}
	return progress, err
}

// checkRecord is [checkRules] for a stored game.
func checkRecord(record *replay.Record) error {
	rules, err := engine.NewRules(record.Rules, record.Options)
	if err != nil {
		return store.Damaged(record.ID, err)
	}
	return checkRules(rules)
}

// await admits the asker on its own allowance, so that none is refused for another's debt.
func (s *Service) await(ctx context.Context, record *replay.Record) ([]byte, error) {
	pay, err := pool.Admit(ctx)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	f := s.flights[record.ID]
	if f == nil {
		f = &flight{landed: make(chan struct{})}
		s.flights[record.ID] = f
		go s.fly(context.WithoutCancel(ctx), f, record)
	}
	f.payers = append(f.payers, pay)
	s.mu.Unlock()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-f.landed:
		return f.body, f.err
	}
}

func (s *Service) fly(ctx context.Context, f *flight, record *replay.Record) {
	ctx, cancel := context.WithTimeout(ctx, reviewTimeout)
	defer cancel()
	var took time.Duration
	// This goroutine is not the request's, so a panic in it would end the server.
	f.err = problem.Recovered(func() (err error) {
		f.body, err = s.loadOrMake(ctx, record, &took, func() { f.graded.Add(1) })
		return err
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.flights, record.ID)
	for _, pay := range f.payers {
		pay(took / time.Duration(len(f.payers)))
	}
	close(f.landed)
}

// loadOrMake looks in the store again, since another flight may have just landed.
func (s *Service) loadOrMake(ctx context.Context, record *replay.Record, took *time.Duration, graded func()) ([]byte, error) {
	if body, err := s.store.Review(ctx, record.ID, Version); err != nil || isWhole(body) {
		return body, err
	}
	var review *wire.Review
	err := s.pool.Queue(ctx, pool.Timed(took, func() (err error) {
		review, err = s.review(ctx, record, graded)
		return err
	}))
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, problem.New(problem.Unavailable, "review_timed_out")
	case errors.Is(err, replay.ErrBadRecord):
		return nil, store.Damaged(record.ID, err)
	case err != nil:
		return nil, err
	}
	body := jsonio.Bytes(review)
	// It can be made again, so a failure to keep it need not fail the askers.
	if err := s.store.SaveReview(ctx, models.Review{GameID: record.ID, Version: review.Version, Body: string(body)}); err != nil {
		s.log.Warn("a review was not stored", "error", err)
	}
	return body, nil
}

// isWhole reports whether a stored review can be read. Any other is made again.
func isWhole(body []byte) bool { return json.Unmarshal(body, new(wire.Review)) == nil }
