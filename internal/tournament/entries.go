package tournament

import (
	"context"
	"time"

	"github.com/doudizhu/doudizhu/internal/platform/idempotency"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

var (
	errOver    = problem.New(problem.WrongState, "tournament_over")
	errRemoved = problem.New(problem.Forbidden, "entrant_removed")
)

func isOver(t *models.Tournament, now time.Time) bool {
	return t.State == models.Finished || t.Closing || t.EndsAt.Valid && t.EndsAt.V <= now.UnixMicro()
}

// Join enters the caller, or for nobody a name. A caller who has entered already gets that entry again.
func (s *Service) Join(ctx context.Context, id string, caller store.Caller, name string, key *idempotency.Key) (*wire.Entered, error) {
	name, err := wire.CleanName("name", name)
	if err != nil {
		return nil, err
	}
	return idempotency.Once(ctx, s.config.Store, key, s.now(), func() (entered *wire.Entered, err error) {
		t, own, err := s.entryOf(ctx, id, caller)
		switch {
		case err != nil:
			return nil, err
		case own != nil && (caller.Player != nil || name == ""):
			return entryAgain(t, own)
		case t.Day.Valid && (caller.Player == nil || caller.Player.IsGuest()):
			return nil, problem.New(problem.Forbidden, "accounts_only")
		case caller.Player == nil && name == "":
			return nil, wire.Missing("name")
		}
		if err := checkRoom(t, s.now()); err != nil { // before it queues for the writer
			return nil, err
		}
		err = s.config.Store.EditTournament(ctx, id, func(e *store.TournamentEdit) (err error) {
			entered, err = s.enter(e, caller.Player, name)
			if err == nil {
				e.Answer = key.Seal(entered, s.now())
			}
			return err
		})
		return entered, err
	})
}

func (s *Service) enter(e *store.TournamentEdit, player *models.Player, name string) (*wire.Entered, error) {
	if player != nil {
		if own, err := e.EntryOf(player.ID); err != nil {
			return nil, err
		} else if own != nil {
			return entryAgain(&e.Row, own)
		}
	}
	if err := checkRoom(&e.Row, s.now()); err != nil {
		return nil, err
	}
	entrant := newEntrant(&e.Row, name, player)
	err := e.Add(&entrant)
	if entrant.Number >= maxEntries {
		return nil, problem.New(problem.TournamentFull, "tournament_full", "most", maxEntries)
	}
	return &wire.Entered{Entrant: entrant.Number, Token: entrantToken(&e.Row, &entrant)}, err
}

func entryAgain(t *models.Tournament, own *models.Entrant) (*wire.Entered, error) {
	if own.Removed {
		return nil, errRemoved
	}
	return &wire.Entered{Entrant: own.Number, Token: entrantToken(t, own)}, nil
}

func checkRoom(t *models.Tournament, now time.Time) error {
	switch {
	case isOver(t, now):
		return errOver
	case t.State == models.Running && t.Format != models.Solo:
		return problem.New(problem.WrongState, "tournament_started")
	case t.EntrantCount >= maxEntrants(t):
		return problem.New(problem.TournamentFull, "tournament_full", "most", maxEntrants(t))
	}
	return nil
}

// entryOf returns a tournament that is up to date, and the caller's entry in it or nil.
func (s *Service) entryOf(ctx context.Context, id string, caller store.Caller) (*models.Tournament, *models.Entrant, error) {
	t, err := s.current(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	own, err := s.config.Store.EntryOf(ctx, id, caller)
	return t, own, err
}
