package archive

import (
	"context"
	"errors"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/store"
)

// Download sends the records of a list's finished games as JSON Lines, newest first, a batch at a time.
// Batches take turns in cores with other clients' work, and are charged together, so that a
// download that has begun is never refused halfway.
func (a *Archive) Download(ctx context.Context, caller store.Caller, filter store.Filter, cores *pool.Pool, send func(lines []byte) error) error {
	finish, err := pool.Admit(ctx)
	if err != nil {
		return err
	}
	var total time.Duration
	defer func() { finish(total) }()
	filter.Phase = engine.PhaseFinished
	for ids, err := range batches(a.Store.Listed(ctx, filter)) {
		if err != nil {
			return err
		}
		var lines []byte
		var took time.Duration
		err := cores.Run(ctx, pool.Ticket{Client: pool.BudgetOf(ctx)}, pool.Timed(&took, func() (err error) {
			lines, err = a.lines(ctx, caller, ids)
			return err
		}))
		if total += took; err != nil {
			return err
		}
		if err := send(lines); err != nil {
			return err
		}
	}
	return nil
}

func (a *Archive) lines(ctx context.Context, caller store.Caller, ids []string) (lines []byte, err error) {
	for _, id := range ids {
		switch record, err := a.Record(ctx, id, caller); {
		case err == nil:
			lines = append(lines, jsonio.Line(record)...)
		case !errors.Is(err, store.ErrNotFound): // unless it was deleted meanwhile
			return nil, err
		}
	}
	return lines, nil
}
