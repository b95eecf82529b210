package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Verify reshuffles and replays a game.
func (a *Archive) Verify(ctx context.Context, id string, caller store.Caller, language phrase.Language) (*wire.Verdict, error) {
	rows, _, err := a.finished(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	err = rows.Verify()
	if fault, ok := errors.AsType[*replay.Fault](err); ok {
		why := fault.Refusal()
		return &wire.Verdict{Field: fault.Field, Seq: fault.Seq, Detail: why.In(language), Reason: why.Reason, Params: why.Params}, nil
	}
	return &wire.Verdict{OK: err == nil}, err
}

// VerifyAll replays every stored game, live ones too, and reports each that differs.
func (a *Archive) VerifyAll(ctx context.Context, progress Progress) (checked, differing int, err error) {
	for id, err := range a.Store.IDs(ctx, "") {
		if err != nil {
			return checked, differing, err
		}
		rows, err := a.Store.Load(ctx, id)
		if err == nil {
			err = rows.Verify()
		}
		if err == nil {
			err = cmp.Or(a.Store.VerifyTally(ctx, rows), a.Store.VerifyRated(ctx, rows))
		}
		switch {
		case ctx.Err() != nil:
			return checked, differing, ctx.Err()
		case errors.Is(err, store.ErrNotFound): // deleted meanwhile
			continue
		case err != nil:
			differing++
			progress.Report(fmt.Errorf("game %s differs: %w", id, err))
		}
		checked++
		progress.Add(1)
	}
	return checked, differing, nil
}
