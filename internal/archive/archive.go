// Package archive serves finished games: their records, steps and lists, and
// verifying, importing and exporting them.
package archive

import (
	"context"
	"log/slog"
	"reflect"

	"github.com/jonboulle/clockwork"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Archive is the finished games of one database. It reads the stored rows, never a
// server's memory, so a replay is of what was kept.
type Archive struct {
	Store *store.Store
	Clock clockwork.Clock
	Log   *slog.Logger
}

// ErrNotFinished refuses what needs a game to be over.
var ErrNotFinished = problem.New(problem.GameNotFinished, "game_not_finished")

// finished is the one gate to a game's secrets. It returns the caller's seat too.
func (a *Archive) finished(ctx context.Context, id string, caller store.Caller) (rows *store.Rows, seat int, err error) {
	if rows, err = a.Store.Load(ctx, id); err != nil {
		return nil, 0, err
	}
	if seat, err = a.Store.Admit(ctx, &rows.Game, rows.Seats, caller); err != nil {
		return nil, 0, err
	}
	if rows.Game.Phase != string(engine.PhaseFinished) {
		return nil, 0, ErrNotFinished
	}
	return rows, seat, nil
}

// Record returns a game's record.
func (a *Archive) Record(ctx context.Context, id string, caller store.Caller) (*replay.Record, error) {
	rows, seat, err := a.finished(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	record, err := rows.Record()
	if err != nil {
		return nil, store.Damaged(id, err)
	}
	record.ForkedFrom = wire.ForkedFrom(&rows.Game, seat)
	return record, nil
}

// replayed refuses a game whose seed does not give its deal. The first moves of
// such a game may still be legal, with cards that nobody held.
func replayed(rows *store.Rows) (*replay.Record, *engine.Game, error) {
	record, game, err := rows.Rebuild()
	if err == nil && !reflect.DeepEqual(record.Deal, replay.DealOf(game.Deal())) {
		err = &replay.Fault{Field: "deal"}
	}
	if err != nil {
		return nil, nil, store.Damaged(rows.Game.ID, err)
	}
	return record, game, nil
}

// Step rebuilds a game after n moves, as the caller's seat saw it.
func (a *Archive) Step(ctx context.Context, id string, caller store.Caller, n int) (*wire.Step, error) {
	rows, seat, err := a.finished(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	if n < 0 || n > len(rows.Moves) {
		return nil, problem.New(problem.NotFound, "no_such_step", "given", n, "most", len(rows.Moves))
	}
	record, _, err := replayed(rows)
	if err != nil {
		return nil, err
	}
	game, err := record.Rebuild(n)
	if err != nil {
		return nil, store.Damaged(id, err)
	}
	known := game.View(seat)
	move := func(seq int) replay.Move {
		made := replay.MoveOf(seq, known.Moves[seq])
		made.By, made.At = record.Moves[seq].By, record.Moves[seq].At
		return made
	}
	deal, _ := game.Deal()
	step := &wire.Step{View: *wire.ViewOf(&rows.Game, rows.Seats, &known, move, store.Time(a.Clock.Now().UnixMicro())), DealtKitty: deal.Kitty.Indices()}
	for seat := range rows.Seats {
		step.Hands = append(step.Hands, game.Hand(seat).Indices())
		step.Seats[seat].AutoPlay, step.Seats[seat].Said = false, nil // only their last values are stored; a move's by tells who made it
	}
	return step, nil
}

// Opening is the first moves of a finished game, for a fork to go on from.
type Opening struct {
	Setup  engine.Setup
	Moves  []engine.Move
	By     []replay.By // who made each
	Public bool
}

// Opening returns a game's first step moves, which must leave it unfinished.
func (a *Archive) Opening(ctx context.Context, id string, caller store.Caller, step int) (*Opening, error) {
	rows, _, err := a.finished(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	// A fork has hints and spectators, so not even a seat may make one while its board is in play.
	if _, err := a.Store.Admit(ctx, &rows.Game, rows.Seats, store.Caller{}); err != nil {
		return nil, err
	}
	record, played, err := replayed(rows)
	if err != nil {
		return nil, err
	}
	lastStep := len(record.Moves) - 1
	if record.Result.Reason == engine.Abandoned {
		lastStep++
	}
	if step < 0 || step > lastStep {
		return nil, problem.New(problem.BadRequest, "fork_step", "most", lastStep, "given", step).At("step")
	}
	opening := &Opening{Moves: played.Moves()[:step], Public: rows.Game.Public}
	for _, move := range rows.Moves[:step] {
		opening.By = append(opening.By, replay.By(move.MadeBy.V))
	}
	opening.Setup, err = record.Setup()
	return opening, err
}

// List returns up to limit games after a cursor, newest first, and the cursor to
// go on from if there are more. It replays nothing, so a damaged game is listed too.
func (a *Archive) List(ctx context.Context, filter store.Filter, after store.Cursor, limit int) ([]wire.Summary, *store.Cursor, error) {
	games, err := a.Store.List(ctx, filter, after, limit+1)
	if err != nil {
		return nil, nil, err
	}
	var next *store.Cursor
	if len(games) > limit {
		games = games[:limit]
		next = &store.Cursor{CreatedAt: games[limit-1].Game.CreatedAt, ID: games[limit-1].Game.ID}
	}
	summaries := make([]wire.Summary, len(games))
	for i := range games {
		if summaries[i], err = wire.SummaryOf(&games[i]); err != nil {
			a.Log.Error("a listed game is damaged", "error", store.Damaged(games[i].Game.ID, err))
		}
	}
	return summaries, next, nil
}
