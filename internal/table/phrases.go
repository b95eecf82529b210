package table

import (
	"context"
	"slices"
	"time"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

const sayEvery = 3 * time.Second

// Say shows one of [wire.Phrases] at the caller's seat. As a part of the game's state, it reaches
// streams and long polls like any other change, and its limit holds across servers.
func (s *Service) Say(ctx context.Context, id string, caller store.Caller, phrase string) (*wire.View, error) {
	if !slices.Contains(wire.Phrases, phrase) {
		return nil, problem.New(problem.BadRequest, "unknown_word", "field", "phrase", "allowed", wire.Phrases, "given", phrase)
	}
	return s.changeSeat(ctx, id, caller, func(d *draft, seat int) error {
		own := &d.seats[seat]
		if wait := store.Time(own.PhraseAt.V).Add(sayEvery).Sub(d.now); wait > 0 {
			why := problem.New(problem.RateLimited, "too_many_phrases", "seconds", int(sayEvery.Seconds()))
			return &problem.Error{Code: problem.RateLimited, Why: why, RetryAfter: wait}
		}
		own.Phrase, own.PhraseAt = store.Some(phrase), store.Some(d.now.UnixMicro())
		return nil
	})
}
