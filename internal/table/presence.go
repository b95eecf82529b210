package table

import (
	"cmp"
	"context"
	"database/sql"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// In a game with away_seconds, a person's seat holds a lease in the database. Whichever server they
// are connected to renews it, and whichever finds it lapsed marks the seat as away.
const (
	presenceLasts = 15 * time.Second
	renewEvery    = 5 * time.Second
	rollCallEvery = time.Second
	// maxLapses are dealt with in one roll call, so that a crowd that leaves holds no clock up.
	maxLapses = 256
)

// visits are the callers whom this server has seen at such games, and has yet to report for the last time.
type visits struct {
	mu        sync.Mutex
	byVisitor map[visitor]*visit
}

type visitor struct{ gameID, token, sessionID string }

// A visit keeps its caller and not their seat, which they may take or lose while it lasts.
type visit struct {
	entry   *entry
	caller  store.Caller
	open    int // requests
	leftAt  time.Time
	renewAt time.Time
}

func (s *state) notesAbsence() bool {
	return s.row.AwaySeconds > 0 && s.phase() != engine.PhaseFinished
}

// attend counts the caller as present until leave is called. It returns the game after their arrival.
func (s *Service) attend(ctx context.Context, e *entry, latest *snapshot, caller store.Caller) (_ *snapshot, leave func()) {
	if !latest.notesAbsence() {
		return latest, func() {}
	}
	seat, _ := store.SeatOf(latest.seats, caller)
	if seat == engine.NoSeat && caller.Player == nil {
		return latest, func() {}
	}
	if seat != engine.NoSeat && latest.seats[seat].AwayAt.Valid {
		if back, err := s.comeBack(ctx, e, caller); err == nil { // reads go on while the database is read-only
			latest = back
		}
	}
	key := visitor{e.id, caller.Token, caller.SessionID}
	s.visits.mu.Lock()
	defer s.visits.mu.Unlock()
	v := s.visits.byVisitor[key]
	if v == nil {
		v = &visit{caller: caller}
		s.visits.byVisitor[key] = v
	}
	v.entry = e
	v.open++
	return latest, func() {
		s.visits.mu.Lock()
		defer s.visits.mu.Unlock()
		v.open--
		v.leftAt = s.now()
	}
}

func (s *Service) comeBack(ctx context.Context, e *entry, caller store.Caller) (*snapshot, error) {
	return s.update(ctx, e, func(d *draft) error {
		if seat, _ := store.SeatOf(d.seats, caller); seat != engine.NoSeat {
			d.seats[seat].AwayAt = sql.Null[int64]{}
		}
		return nil
	})
}

// arrivals returns the leases that begin with this change. base is nil for a new game.
func (d *draft) arrivals(base *state) (leases []models.Presence) {
	if !d.notesAbsence() {
		return nil
	}
	for i, seat := range d.seats {
		isNew := base == nil || base.seats[i].TokenHash != seat.TokenHash || base.seats[i].AwayAt.Valid
		if isNew && seat.TokenHash.Valid && !seat.AwayAt.Valid {
			leases = append(leases, models.Presence{GameID: d.row.ID, Seat: i, SeenAt: d.now.UnixMicro()})
		}
	}
	return leases
}

// due returns copies of the visits to report now, and forgets those that are over.
func (all *visits) due(now time.Time) (due []visit) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for key, v := range all.byVisitor {
		if v.open == 0 {
			delete(all.byVisitor, key)
		} else if now.Before(v.renewAt) {
			continue
		}
		v.renewAt = now.Add(renewEvery)
		due = append(due, *v)
	}
	return due
}

// callRoll renews the leases of those who are here, and then marks as away whoever has let theirs lapse.
func (s *Service) callRoll(now time.Time) error {
	var group errgroup.Group
	group.SetLimit(sweepWidth)
	var seen []models.Presence
	for _, v := range s.visits.due(now) {
		latest := v.entry.latest.Load()
		if latest == nil || !latest.notesAbsence() {
			continue
		}
		seat, _ := store.SeatOf(latest.seats, v.caller)
		if seat == engine.NoSeat {
			continue
		}
		at := v.leftAt
		if v.open > 0 {
			at = now
		}
		// Whole seconds let many leases share a statement.
		seen = append(seen, models.Presence{GameID: v.entry.id, Seat: seat, SeenAt: at.Truncate(time.Second).UnixMicro()})
		if v.open > 0 && latest.seats[seat].AwayAt.Valid { // another server was quicker than this renewal
			group.Go(func() error {
				return s.onEntry(v.entry.id, func(e *entry) (*snapshot, error) { return s.comeBack(s.running, e, v.caller) })
			})
		}
	}
	err := s.config.Store.RenewPresences(s.running, seen)
	var lapsed []models.Presence
	if err == nil && !now.Before(s.pulse.everybodyBackAt()) {
		lapsed, err = s.config.Store.LapsedPresences(s.running, now.Add(-presenceLasts), maxLapses)
	}
	for _, lease := range lapsed {
		group.Go(func() error { return s.markAway(lease) })
	}
	return cmp.Or(group.Wait(), err)
}

func (s *Service) markAway(lease models.Presence) error {
	err := s.onEntry(lease.GameID, func(e *entry) (*snapshot, error) {
		return s.update(s.running, e, func(d *draft) error {
			if seat := &d.seats[lease.Seat]; d.notesAbsence() && seat.TokenHash.Valid && !seat.AwayAt.Valid {
				seat.AwayAt = store.Some(max(lease.SeenAt, s.pulse.steadyAt.Load())) // an outage is nobody's absence
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	return s.config.Store.ForgetPresence(s.running, lease)
}

// onEntry fails only if the database does: a game that is gone or damaged must not hold the others up.
func (s *Service) onEntry(id string, change func(*entry) (*snapshot, error)) error {
	e := s.acquire(id)
	defer s.release(e)
	err := problem.Recovered(func() error {
		_, err := change(e)
		return err
	})
	if problem.Is(err, problem.Unavailable) {
		return err
	}
	return nil
}
