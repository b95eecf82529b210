package table

import (
	"context"
	"errors"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

var errNotFinished = problem.New(problem.GameNotFinished, "this game is not over yet")

// Step is a finished game as it stood after some of its moves, with every hand open.
type Step struct {
	View
	// The cards that each seat holds, in seat order.
	Hands [][]int `json:"hands"`
	// The kitty of the deal on the table, taken or not.
	DealtKitty []int `json:"dealt_kitty" example:"4,17,30"`
}

// Verdict is whether a game replays as it is stored.
type Verdict struct {
	OK bool `json:"ok"`
	// The part of the record that differs first.
	Field string `json:"field,omitzero" example:"moves" validate:"optional"`
	// The move that differs, if it is a move.
	Seq    *int   `json:"seq,omitzero" example:"12" validate:"optional"`
	Detail string `json:"detail,omitzero" example:"move 12: 99 does not beat JJ" validate:"optional"`
}

// finishedRows reads from the database, never from memory, so that a replay is
// of what was kept.
func (s *Service) finishedRows(ctx context.Context, id, token string) (rows *store.Rows, seat int, err error) {
	if rows, err = s.config.Store.Load(ctx, id); err != nil {
		return nil, 0, err
	}
	if seat, err = seatOf(rows.Seats, token); err != nil {
		return nil, 0, err
	}
	if rows.Game.Phase != string(engine.PhaseFinished) {
		return nil, 0, errNotFinished
	}
	return rows, seat, nil
}

// Record returns a finished game's record.
func (s *Service) Record(ctx context.Context, id, token string) (*replay.Record, error) {
	rows, seat, err := s.finishedRows(ctx, id, token)
	if err != nil {
		return nil, err
	}
	record, err := rows.Record()
	if err != nil {
		return nil, damaged(id, err)
	}
	record.ForkedFrom = forkedFrom(&rows.Game, seat)
	return record, nil
}

// Step rebuilds a finished game after n moves, as the caller's seat saw it.
func (s *Service) Step(ctx context.Context, id, token string, n int) (*Step, error) {
	rows, seat, err := s.finishedRows(ctx, id, token)
	if err != nil {
		return nil, err
	}
	if n < 0 || n > len(rows.Moves) {
		return nil, problem.New(problem.NotFound, "there is no step %d; this game has steps 0 to %d", n, len(rows.Moves))
	}
	record, err := rows.Record()
	if err != nil {
		return nil, damaged(id, err)
	}
	game, err := record.Rebuild(n)
	if err != nil {
		return nil, damaged(id, err)
	}
	then := stateOf(rows, game)
	deal, _ := game.Deal()
	step := &Step{View: *s.view(then, seat, Include{}), DealtKitty: deal.Kitty.Indices()}
	for seat := range rows.Seats {
		step.Hands = append(step.Hands, game.Hand(seat).Indices())
		step.Seats[seat].AutoPlay = false // only its last value is stored; a move's by tells who made it
	}
	return step, nil
}

// Verify reshuffles and replays a finished game.
func (s *Service) Verify(ctx context.Context, id, token string) (*Verdict, error) {
	rows, _, err := s.finishedRows(ctx, id, token)
	if err != nil {
		return nil, err
	}
	err = rows.Verify()
	if fault, ok := errors.AsType[*replay.Fault](err); ok {
		return &Verdict{Field: fault.Field, Seq: fault.Seq, Detail: fault.Error()}, nil
	}
	return &Verdict{OK: err == nil}, err
}
