package tournament

import (
	"context"
	"errors"
	"time"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

// Next returns the game that an entrant should play now, or nil if none comes within the wait. In a solo, asking deals it.
func (s *Service) Next(ctx context.Context, id string, caller store.Caller, wait time.Duration) (next *wire.NextGame, err error) {
	own, err := s.config.Store.EntryOf(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	if own == nil {
		if _, err := s.config.Store.Tournament(ctx, id); err != nil {
			return nil, err
		}
		return nil, problem.New(refusedFor(caller), "entrant_needed")
	}
	err = s.await(ctx, wait, own.ID, store.EntrantsOf+id, func() (bool, error) {
		for {
			t, own, err := s.entryOf(ctx, id, caller)
			switch {
			case err != nil:
				return false, err
			case own == nil || own.Removed:
				return false, errRemoved
			case isOver(t, s.now()):
				return t.State == models.Finished, nil
			case own.Absent:
				err = s.welcome(ctx, t, own)
			case own.GameID.Valid:
				next, err = s.nextGame(ctx, t, own)
				return true, err
			case t.Format == models.Solo && t.State == models.Running && own.NextBoard < allBoards(t):
				err = s.deal(ctx, t, soloTable(own))
			default:
				return false, nil
			}
			if err != nil {
				return false, err
			}
		}
	})
	return next, err
}

func (s *Service) nextGame(ctx context.Context, t *models.Tournament, own *models.Entrant) (*wire.NextGame, error) {
	board, seats, err := s.config.Tables.SeatsOf(ctx, own.GameID.V, own.ID)
	next := &wire.NextGame{GameID: own.GameID.V, Board: board, Tokens: make([]*string, len(seats))}
	for seat, isOwn := range seats {
		if isOwn {
			next.Tokens[seat] = new(seatToken(t, next.GameID, seat))
		}
	}
	return next, err
}

// welcome is for an absent entrant who asks for a game: from now on the clock waits for them again.
func (s *Service) welcome(ctx context.Context, t *models.Tournament, own *models.Entrant) error {
	var gameID string
	err := s.config.Store.EditTournament(ctx, t.ID, func(e *store.TournamentEdit) error {
		entrant, err := e.Entrant(own.Number)
		if entrant != nil {
			entrant.Absent, gameID = false, entrant.GameID.V
		}
		return err
	})
	if err == nil && gameID != "" {
		err = s.config.Tables.Welcome(ctx, gameID, own.ID)
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}
