package review

import (
	"context"

	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Try grades a move in place of the record's move seq. An illegal one takes no core.
func (s *Service) Try(ctx context.Context, record *replay.Record, seq int, try *wire.NewMove, language phrase.Language) (*wire.ReviewedMove, error) {
	if err := checkRecord(record); err != nil {
		return nil, err
	}
	if seq < 0 || seq >= len(record.Moves) {
		return nil, problem.New(problem.BadRequest, "no_move_to_replace", "given", seq, "moves", len(record.Moves)).At("seq")
	}
	game, err := record.Rebuild(seq)
	if err != nil {
		return nil, store.Damaged(record.ID, err)
	}
	if try.Seat != nil && *try.Seat != game.Turn() {
		return nil, problem.New(problem.BadRequest, "try_of_another_seat", "seat", game.Turn(), "given", *try.Seat).At("seat")
	}
	move, err := try.For(game)
	if err != nil {
		return nil, err
	}
	if move, err = game.Clone().Apply(move); err != nil {
		return nil, err
	}
	var reviewed wire.ReviewedMove
	err = s.pool.Offer(ctx, func() error {
		reviewed = full.verdictOn(game, move).ReviewedMove
		return nil
	})
	putInto(language, reviewed)
	return &reviewed, err
}
