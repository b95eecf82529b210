package table

import (
	"context"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// Wait is a long poll: at most For, until one of its conditions holds. The zero
// value does not wait.
type Wait struct {
	For          time.Duration
	AfterSeq     *int
	AfterVersion *int
	MyTurn       bool
}

func (w Wait) isOver(game *state, seat int) bool {
	finished := game.phase() == engine.PhaseFinished
	return w.For == 0 ||
		w.AfterSeq != nil && (finished || game.row.Seq > *w.AfterSeq) ||
		w.AfterVersion != nil && game.row.Version > *w.AfterVersion ||
		w.MyTurn && (finished || game.turn() == seat)
}

// View waits as asked, and returns the game as the caller may see it.
func (s *Service) View(ctx context.Context, id string, caller store.Caller, wait Wait, include Include) (*wire.View, error) {
	e := s.acquire(id)
	defer s.release(e)
	latest, err := s.admit(ctx, e, caller)
	if err != nil {
		return nil, err
	}
	return s.viewAfterWait(ctx, e, latest, caller, wait, include)
}

func (s *Service) viewAfterWait(ctx context.Context, e *entry, latest *snapshot, caller store.Caller, wait Wait, include Include) (*wire.View, error) {
	latest, leave := s.attend(ctx, e, latest, caller)
	defer leave()
	var timeUp <-chan time.Time
	for {
		// The token is checked at every version: its seat may have gone to somebody else.
		seat, err := store.SeatOf(latest.seats, caller)
		if err != nil {
			return nil, err
		}
		if wait.MyTurn && seat == engine.NoSeat {
			return nil, ErrNoToken
		}
		if wait.isOver(latest.state, seat) {
			return s.view(latest.state, seat, include), nil
		}
		if timeUp == nil {
			timer := s.config.Clock.NewTimer(wait.For)
			defer timer.Stop()
			timeUp = timer.Chan()
		}
		select {
		case <-latest.changed:
		case <-timeUp:
			wait.For = 0
		case <-s.running.Done():
			wait.For = 0
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if latest = e.latest.Load(); latest == nil {
			return nil, store.ErrNotFound
		}
	}
}
