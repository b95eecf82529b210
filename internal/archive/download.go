package archive

import (
	"context"
	"errors"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

// Format is what an export writes of each game.
type Format string

const (
	Games     Format = "games"     // its record
	Decisions Format = "decisions" // a row for each move
)

// lines fails with a [replay.Fault].
func (f Format) lines(record *replay.Record) ([]byte, error) {
	if f == Decisions {
		return decisionLines(record)
	}
	return jsonio.Line(record), nil
}

// gamesAtOnce bounds an export's memory: a game's decisions are ten times its record, or more.
func (f Format) gamesAtOnce() int {
	if f == Decisions {
		return 4
	}
	return batchSize
}

// CheckTournament tells a wrong id from a tournament that has no game yet.
func (a *Archive) CheckTournament(ctx context.Context, id string) error {
	if !store.IsID(id) {
		return store.ErrNoTournament
	}
	_, err := a.Store.Tournament(ctx, id)
	return err
}

// Download sends a list's finished games as JSON Lines, newest first, but for those that are closed to the caller.
// Batches take turns in cores with other clients' work, and are charged together, so that a
// download that has begun is never refused halfway.
func (a *Archive) Download(ctx context.Context, caller store.Caller, filter store.Filter, format Format, cores *pool.Pool, send func(lines []byte) error) error {
	finish, err := pool.Admit(ctx)
	if err != nil {
		return err
	}
	var total time.Duration
	defer func() { finish(total) }()
	filter.Phase = engine.PhaseFinished
	for ids, err := range batches(a.Store.Listed(ctx, filter), format.gamesAtOnce()) {
		if err != nil {
			return err
		}
		var lines []byte
		var took time.Duration
		err := cores.Run(ctx, pool.Ticket{Client: pool.BudgetOf(ctx)}, pool.Timed(&took, func() (err error) {
			lines, err = a.lines(ctx, caller, ids, format)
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

func (a *Archive) lines(ctx context.Context, caller store.Caller, ids []string, format Format) (lines []byte, err error) {
	for _, id := range ids {
		record, err := a.Record(ctx, id, caller)
		if errors.Is(err, store.ErrNotFound) || errors.Is(err, problem.BoardInPlay) { // the former if it was deleted meanwhile
			continue
		} else if err != nil {
			return nil, err
		}
		written, err := format.lines(record)
		if err != nil {
			return nil, store.Damaged(id, err)
		}
		lines = append(lines, written...)
	}
	return lines, nil
}
