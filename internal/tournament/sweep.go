package tournament

import (
	"context"
	"database/sql"
	"errors"
	"hash/maphash"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

const (
	sweepEvery = 250 * time.Millisecond
	// width things are written at once, so that they share transactions.
	width             = 64
	retryDamagedAfter = time.Minute
)

// sweepForever finds in the database what is due, so that it covers what a kill or another server has left.
func (s *Service) sweepForever() {
	inbox, closeInbox := s.config.Store.OpenInbox(store.DueTournaments)
	defer closeInbox()
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for failing := false; ; {
		ids, err := s.config.Store.TournamentsDue(s.running, s.now())
		if err == nil {
			err = inParallel(ids, s.sweep)
		}
		if err != nil && !failing && s.running.Err() == nil {
			s.config.Log.Error("tournaments are held up", "error", err)
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-inbox.Ready:
			inbox.Take()
		case <-s.running.Done():
			return
		}
	}
}

func (s *Service) sweep(id string) error {
	t, err := s.tend(s.running, id)
	if t != nil && s.running.Err() == nil && problem.Is(err, problem.Internal) {
		s.config.Log.Error("a tournament cannot go on", "tournament", id, "error", err)
		return s.config.Store.PostponeTournament(s.running, t, store.Some(s.now().Add(retryDamagedAfter).UnixMicro()))
	}
	return err
}

func inParallel[T any](items []T, do func(T) error) error {
	var group errgroup.Group
	group.SetLimit(width)
	for _, item := range items {
		group.Go(func() error { return problem.Recovered(func() error { return do(item) }) })
	}
	return group.Wait()
}

func (s *Service) isDue(t *models.Tournament) bool {
	return t.DueAt.Valid && t.DueAt.V <= s.now().UnixMicro()
}

// current returns a tournament after what is due, so that whoever made a game's last move finds what follows from it.
func (s *Service) current(ctx context.Context, id string) (*models.Tournament, error) {
	t, err := s.config.Store.Tournament(ctx, id)
	if err != nil || !s.isDue(t) || t.State == models.Finished {
		return t, err
	}
	if tended, _ := s.tend(s.running, id); tended != nil { // reads go on while the database is read-only, and the sweep reports it
		return tended, nil
	}
	return t, nil
}

// tend does what is due. It returns the tournament as it last read it, if it could.
func (s *Service) tend(ctx context.Context, id string) (t *models.Tournament, err error) {
	lock := &s.tending[maphash.String(s.spread, id)%uint64(len(s.tending))]
	lock.Lock()
	defer lock.Unlock()
	for again := true; again && err == nil; {
		if t, err = s.config.Store.Tournament(ctx, id); err != nil || !s.isDue(t) {
			break
		}
		again, err = s.step(ctx, t)
	}
	return t, err
}

// step does the first thing that a tournament needs, and reports whether it has changed the tournament.
// Every step can be cut off and made again, on any server.
func (s *Service) step(ctx context.Context, t *models.Tournament) (again bool, err error) {
	switch {
	case t.State == models.Finished:
		return false, s.publish(ctx, t)
	case isOver(t, s.now()) && !t.Closing:
		return true, s.edit(ctx, t, func(e *store.TournamentEdit) error { e.Row.Closing = true; return nil })
	case t.State == models.Waiting && !t.Closing:
		return false, s.config.Store.PostponeTournament(ctx, t, t.EndsAt)
	}
	entrants, err := s.config.Store.Entrants(ctx, t.ID)
	if err != nil {
		return false, err
	}
	if err := s.endGames(ctx, t, entrants); err != nil {
		return false, err
	}
	field := fieldOf(t, entrants)
	switch {
	case t.Closing || field.isPlayedOut() && t.Round == t.Rounds:
		return true, s.edit(ctx, t, s.finish)
	case field.isPlayedOut():
		return true, s.beginNextRound(ctx, t, entrants)
	case field.skipMissingOpponents():
		return true, s.edit(ctx, t, skipMissingOpponents)
	}
	rules, err := rulesOf(t)
	if err != nil {
		return false, err
	}
	if err := inParallel(field.readyTables(rules.Seats()), func(next seating) error { return s.deal(ctx, t, next) }); err != nil {
		return false, err
	}
	return false, s.config.Store.PostponeTournament(ctx, t, t.EndsAt)
}

// edit does nothing if the tournament has changed since it was read: the next step reads it again.
func (s *Service) edit(ctx context.Context, read *models.Tournament, edit func(*store.TournamentEdit) error) error {
	return s.config.Store.EditTournament(ctx, read.ID, func(e *store.TournamentEdit) error {
		if e.Row.Version != read.Version {
			return nil
		}
		return edit(e)
	})
}

// endGames abandons the games that can no longer count. At a duplicate's table, the others play on without one who was removed.
func (s *Service) endGames(ctx context.Context, t *models.Tournament, entrants []models.Entrant) error {
	playsOn := func(e models.Entrant) bool { return !e.GameID.Valid || !e.Removed && !t.Closing }
	return inParallel(slices.DeleteFunc(slices.Clone(entrants), playsOn), func(leaver models.Entrant) (err error) {
		hasCompany := slices.ContainsFunc(entrants, func(e models.Entrant) bool { return e.GameID == leaver.GameID && !e.Removed })
		if t.Format == models.Duplicate && !t.Closing && hasCompany {
			err = s.config.Tables.Dismiss(ctx, leaver.GameID.V, leaver.ID)
		} else {
			err = s.config.Tables.Abandon(ctx, leaver.GameID.V)
		}
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		return err
	})
}

// finish shows the seed, so no game may go on.
func (s *Service) finish(e *store.TournamentEdit) error {
	e.Row.State, e.Row.Closing, e.Row.FinishedAt = models.Finished, false, store.Some(s.now().UnixMicro())
	return nil
}

// publish lists some of a public tournament's games. The sweep comes back for the rest.
func (s *Service) publish(ctx context.Context, t *models.Tournament) error {
	if t.Public {
		if found, err := s.config.Store.Publish(ctx, t.ID, width); found || err != nil {
			return err
		}
	}
	return s.config.Store.PostponeTournament(ctx, t, sql.Null[int64]{})
}
