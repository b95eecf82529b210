package table

import (
	"context"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

// Fork starts a new game from a finished one, after the first step of its moves.
func (s *Service) Fork(ctx context.Context, id, token string, step int, settings Settings, key *Key) (*Created, error) {
	return once(ctx, s, key, func() (*Created, error) {
		parent, _, err := s.finishedRows(ctx, id, token)
		if err != nil {
			return nil, err
		}
		d, err := s.forkOf(parent, step)
		if err != nil {
			return nil, err
		}
		return s.open(ctx, d, settings, key)
	})
}

func (s *Service) forkOf(parent *store.Rows, step int) (*draft, error) {
	record, played, err := parent.Rebuild()
	if err != nil {
		return nil, damaged(parent.Game.ID, err)
	}
	lastStep := len(record.Moves) - 1
	if record.Result.Reason == engine.Abandoned {
		lastStep++
	}
	if step < 0 || step > lastStep {
		return nil, problem.New(problem.BadRequest, "step must be 0 to %d, where the game was not yet over, not %d", lastStep, step)
	}
	setup, err := record.Setup()
	if err != nil {
		return nil, err
	}
	d, err := newDraft(setup, s.now())
	if err != nil {
		return nil, err
	}
	d.row.Source = string(replay.SourceFork)
	d.row.ParentID, d.row.ParentStep, d.row.ParentPublic = store.Some(parent.Game.ID), step, parent.Game.Public
	// The moves are stamped now: their old times would help to find the parent.
	for seq, move := range played.Moves()[:step] {
		if err := d.apply(move, replay.By(parent.Moves[seq].MadeBy.V)); err != nil {
			return nil, err
		}
	}
	return d, nil
}
