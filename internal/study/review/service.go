package review

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/singleflight"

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
	store   *store.Store
	pool    *pool.Pool
	log     *slog.Logger
	review  func(context.Context, *replay.Record) (*wire.Review, error)
	flights singleflight.Group
}

// NewService returns a service whose reviews each take one of the pool's cores.
func NewService(games *store.Store, analysis *pool.Pool, log *slog.Logger) *Service {
	return &Service{store: games, pool: analysis, log: log, review: OfRecord}
}

// Review returns a stored game's review. All who ask at once share the work, and it
// goes on if they leave.
func (s *Service) Review(ctx context.Context, record *replay.Record, language phrase.Language) (*wire.Review, error) {
	flight := s.flights.DoChan(record.ID, func() (body any, err error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), reviewTimeout)
		defer cancel()
		// This goroutine is not the request's, so a panic in it would end the server.
		err = problem.Recovered(func() (err error) {
			body, err = s.loadOrMake(ctx, record)
			return err
		})
		return body, err
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case result := <-flight:
		if result.Err != nil {
			return nil, result.Err
		}
		own := new(wire.Review)
		err := json.Unmarshal(result.Val.([]byte), own)
		return inLanguage(own, language), err
	}
}

func (s *Service) loadOrMake(ctx context.Context, record *replay.Record) ([]byte, error) {
	if body, err := s.store.Review(ctx, record.ID, Version); err != nil || isWhole(body) {
		return body, err
	}
	var review *wire.Review
	err := s.pool.Offer(ctx, func() (err error) {
		review, err = s.review(ctx, record)
		return err
	})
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

// isWhole reports whether a stored review can be put into any language. One whose
// reasons have only their English text is made again.
func isWhole(body []byte) bool {
	var review wire.Review
	lacksParams := func(move wire.ReviewedMove) bool { return move.Reason != nil && move.Reason.Params == nil }
	return json.Unmarshal(body, &review) == nil && !slices.ContainsFunc(review.Moves, lacksParams)
}
