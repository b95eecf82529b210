package table

import (
	"context"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
)

const (
	heartbeatEvery = 15 * time.Second
	// maxLag is how many versions a reader may be behind before it skips to the
	// latest view. It still gets every move.
	maxLag = 64
)

// Event is a move or a view, for a stream.
type Event struct {
	Name string
	// ID is the seq from which to resume after this event, or nil if that is unchanged.
	ID   *int
	Data any
}

// Stream calls send with a game's events until the game is over, the service
// drains, or send fails; with none, as a heartbeat. resume, if set, is how many
// moves the caller has seen. If nothing is left to tell, send is never called.
//
// The game never waits for send: a reader only follows its snapshots.
func (s *Service) Stream(ctx context.Context, id string, caller store.Caller, resume *int, send func([]Event) error) error {
	e := s.acquire(id)
	defer s.release(e)
	at, err := s.admit(ctx, e, caller)
	if err != nil {
		return err
	}
	at, leave := s.attend(ctx, e, at, caller)
	defer leave()
	told := at.row.Seq
	if resume != nil {
		told = *resume
	}
	sawEnd := at.phase() == engine.PhaseFinished && told == at.lastEventID()
	if sawEnd {
		told = at.row.Seq
	}
	events, err := s.eventsOf(at, caller, told)
	switch {
	case err != nil:
		return err
	case resume == nil:
		events[0].ID = new(at.lastEventID())
	case sawEnd:
		return nil
	}

	heartbeat := s.config.Clock.NewTicker(heartbeatEvery)
	defer heartbeat.Stop()
	for {
		if err := send(events); err != nil || at.phase() == engine.PhaseFinished {
			return err
		}
		events = nil // so that a quiet stream holds no view
		select {
		case <-at.changed:
			told, at = at.row.Seq, e.following(at)
			if at == nil {
				return nil
			}
			if events, err = s.eventsOf(at, caller, told); err != nil {
				return err
			}
		case <-heartbeat.Chan():
		case <-s.running.Done():
			return nil
		case <-ctx.Done():
			return nil
		}
	}
}

// following returns the snapshot to tell after one that has changed, or nil if
// the game is gone.
func (e *entry) following(told *snapshot) *snapshot {
	if latest := e.latest.Load(); latest == nil || latest.row.Version > told.row.Version+maxLag {
		return latest
	}
	return told.next
}

// eventsOf returns the moves from a seq on, and then the view.
func (s *Service) eventsOf(at *snapshot, caller store.Caller, from int) ([]Event, error) {
	seat, err := store.SeatOf(at.seats, caller)
	if err != nil {
		return nil, err
	}
	if from > at.row.Seq {
		return nil, problem.New(problem.BadRequest, "event_id_ahead", "given", from, "seq", at.row.Seq).At("Last-Event-ID")
	}
	var events []Event
	for _, move := range at.moves(from, at.row.Seq) {
		events = append(events, Event{Name: "move", ID: new(move.Seq + 1), Data: move})
	}
	view := Event{Name: "view", Data: s.view(at.state, seat, Include{})}
	if at.lastEventID() > at.row.Seq {
		view.ID = new(at.lastEventID())
	}
	return append(events, view), nil
}

// lastEventID counts the moves, and the abandoning of a game as one more, so that a
// reader who has seen every move can still be told of it.
func (s *state) lastEventID() int {
	if s.row.Reason.V == string(engine.Abandoned) {
		return s.row.Seq + 1
	}
	return s.row.Seq
}
