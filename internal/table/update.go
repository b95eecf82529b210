package table

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// draft is a copy of a state, to be edited and then committed or thrown away.
type draft struct {
	*state
	now time.Time
	// answer and alongside are committed in the same transaction.
	answer    *models.SealedAnswer
	alongside []store.Change
}

// draft shares its stamps, and may add to them in place: the caller holds the
// entry's lock, and no reader of s looks past their present end.
func (s *state) draft(now time.Time) *draft {
	return &draft{now: now, state: &state{row: s.row, seats: slices.Clone(s.seats), game: s.game, stamps: s.stamps}}
}

func (d *draft) differsFrom(base *state) bool {
	return d.game != base.game || d.row != base.row || !slices.Equal(d.seats, base.seats)
}

func (d *draft) restartTurn() { d.row.TurnAt = d.now.UnixMicro() }

func (d *draft) apply(move engine.Move, by replay.By) error {
	game := d.game.Clone()
	if _, err := game.Apply(move); err != nil {
		return err
	}
	d.game, d.stamps = game, append(d.stamps, stamp{by, store.Some(d.now.UnixMicro())})
	d.restartTurn()
	return nil
}

// settle derives the columns that follow from the game and its seats, and
// returns what must be written. base is nil for a new game.
func (s *Service) settle(d *draft, base *state) store.Change {
	totals := store.Summarize(&d.row, d.game)
	if d.phase() != engine.PhaseFinished && slices.ContainsFunc(d.seats, func(seat models.Seat) bool { return !seat.Ready }) {
		d.row.Phase = string(engine.PhaseWaiting)
	}
	d.row.OpenSeats = 0
	for seat := range d.seats {
		if store.IsOpen(&d.row, &d.seats[seat]) {
			d.row.OpenSeats++
		}
	}
	// A program's table of open seats outlasts its visitors. The page's host joins like one, so as to add entropy.
	if base == nil || d.row.AwaySeconds > 0 {
		d.row.Hosted = d.row.Hosted || slices.ContainsFunc(d.seats, func(seat models.Seat) bool { return seat.TokenHash.Valid })
	}
	if base != nil && base.phase() == engine.PhaseWaiting && d.phase() != engine.PhaseWaiting {
		d.restartAbsences()
	}
	d.row.Deserted = d.row.Hosted && d.phase() == engine.PhaseWaiting && !slices.ContainsFunc(d.seats, isWaitingThere)
	d.row.DueAt = s.dueAt(d.state)

	change, firstNewMove := store.Change{Answer: d.answer}, 0
	if d.phase() == engine.PhaseFinished && !d.row.FinishedAt.Valid {
		d.row.FinishedAt, change.Totals = store.Some(d.now.UnixMicro()), totals
		change.Tally = store.TallyOf(&d.row, d.seats, totals)
		if d.row.Rated {
			change.RatedSeats = d.seats
		}
	}
	if base != nil {
		change.Before, firstNewMove = &base.row, len(base.stamps)
		d.row.Version++
	}
	change.After, change.Concerned, change.Arrivals = d.row, d.concerned(base), d.arrivals(base)
	for i, seat := range d.seats {
		if base == nil || seat != base.seats[i] {
			change.Seats = append(change.Seats, seat)
		}
	}
	for seq := firstNewMove; seq < len(d.stamps); seq++ {
		change.Moves = append(change.Moves, store.MoveRow(d.row.ID, d.game.Rules(), d.move(seq)))
	}
	return change
}

// update edits a game and commits the edit, if there is one. edit is called
// again whenever it turns out to have seen an old version, so no request is
// refused for what the cache held.
func (s *Service) update(ctx context.Context, e *entry, edit func(*draft) error) (*snapshot, error) {
	if err := e.lock(ctx); err != nil {
		return nil, err
	}
	defer e.unlock()
	for base := e.latest.Load(); ; {
		var outcome error
		if base != nil {
			d := base.draft(s.now())
			if outcome = edit(d); outcome == nil && d.differsFrom(base.state) {
				changes := append([]store.Change{s.settle(d, base.state)}, d.alongside...)
				if outcome = s.config.Store.Commit(ctx, changes...); outcome == nil {
					s.moves.Add(int64(len(changes[0].Moves)))
					return s.show(ctx, e, d.state), nil
				}
				if !errors.Is(outcome, store.ErrConflict) {
					// It may have been written all the same; if so, wake those who wait.
					_, _ = s.refresh(ctx, e)
					return nil, outcome
				}
			}
		}
		latest, err := s.refresh(ctx, e)
		switch {
		case err != nil:
			return nil, err
		case latest == base:
			return latest, outcome
		}
		base = latest
	}
}

// show publishes a state that was just committed, and lets its bots move.
func (s *Service) show(ctx context.Context, e *entry, committed *state) *snapshot {
	if client := pool.BudgetOf(ctx); client != nil {
		e.client.CompareAndSwap(nil, client)
	}
	next := newSnapshot(committed)
	e.publish(next)
	s.wakeBots(e, next)
	return next
}

// updateSeat is update for a request that only a seat may make. It returns the
// game after it, and that seat.
func (s *Service) updateSeat(ctx context.Context, e *entry, caller store.Caller, edit func(d *draft, seat int) error) (*snapshot, int, error) {
	var seat int
	latest, err := s.update(ctx, e, func(d *draft) (err error) {
		if seat, err = ownSeat(d.seats, caller); err != nil {
			return err
		}
		d.seats[seat].AwayAt = sql.Null[int64]{}
		return edit(d, seat)
	})
	if err == nil && !latest.seats[seat].AwayAt.Valid {
		_, leave := s.attend(ctx, e, latest, caller)
		leave()
	}
	return latest, seat, err
}

// changeSeat is updateSeat for a request that is answered with the seat's view.
func (s *Service) changeSeat(ctx context.Context, id string, caller store.Caller, edit func(d *draft, seat int) error) (*wire.View, error) {
	e := s.acquire(id)
	defer s.release(e)
	latest, seat, err := s.updateSeat(ctx, e, caller, edit)
	if err != nil {
		return nil, err
	}
	if !latest.seats[seat].TokenHash.Valid {
		seat = engine.NoSeat // it has left
	}
	return s.view(latest.state, seat, Include{}), nil
}
