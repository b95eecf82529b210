package tournament

import (
	"context"
	"strconv"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// Begin starts a tournament. It does nothing to one that runs, so that it can be sent again.
func (s *Service) Begin(ctx context.Context, id string, caller store.Caller) error {
	return s.organise(ctx, id, caller, func(e *store.TournamentEdit) error {
		switch t := &e.Row; {
		case isOver(t, s.now()):
			return errOver
		case t.State == models.Running:
			return nil
		case t.EntrantCount < leastEntrants[t.Format]:
			return problem.New(problem.WrongState, "too_few_entrants", "format", t.Format, "least", leastEntrants[t.Format], "has", t.EntrantCount)
		}
		return s.beginFirstRound(e)
	})
}

// Finish ends a tournament early. Games that go on are abandoned, and do not count.
func (s *Service) Finish(ctx context.Context, id string, caller store.Caller) error {
	return s.organise(ctx, id, caller, func(e *store.TournamentEdit) error {
		if e.Row.State != models.Finished {
			e.Row.Closing, e.Row.DueAt = true, store.Some(s.now().UnixMicro())
		}
		return nil
	})
}

// Remove takes an entrant out of the play and the standings.
func (s *Service) Remove(ctx context.Context, id string, caller store.Caller, number string) error {
	return s.organise(ctx, id, caller, func(e *store.TournamentEdit) error {
		missing := problem.New(problem.NotFound, "no_such_entrant", "given", number)
		n, err := strconv.ParseInt(number, 10, 32)
		if err != nil {
			return missing
		}
		entrant, err := e.Entrant(int(n))
		switch {
		case err != nil:
			return err
		case entrant == nil:
			return missing
		case isOver(&e.Row, s.now()):
			return errOver
		}
		e.Remove(entrant, s.now())
		return nil
	})
}

// organise makes an edit that only the organiser may, and then does what follows from it.
func (s *Service) organise(ctx context.Context, id string, caller store.Caller, edit func(*store.TournamentEdit) error) error {
	t, err := s.config.Store.Tournament(ctx, id)
	if err != nil {
		return err
	}
	if !isOrganiser(t, caller) {
		return problem.New(refusedFor(caller), "organiser_needed")
	}
	if err := s.config.Store.EditTournament(ctx, id, edit); err != nil {
		return err
	}
	_, err = s.current(ctx, id)
	return err
}
