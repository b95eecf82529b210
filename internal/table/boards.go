package table

import (
	"context"
	"database/sql"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// fillerBot plays a tournament's seats that no entrant has.
func (s *state) fillerBot() sql.Null[string] {
	return store.Some(bot.Nearest("strong", s.game.Rules()))
}

// Board is a table that a tournament has put together.
type Board struct {
	Tournament *models.Tournament
	Number     int
	Setup      engine.Setup
	// Seats has nil where no entrant sits.
	Seats []*models.Entrant
	Steps []store.EntrantStep
	// Token returns the token of a game's seat.
	Token func(gameID string, seat int) string
}

// SeatBoard deals a tournament's game. It fails with [store.ErrConflict] if one of its entrants no longer waits for it.
func (s *Service) SeatBoard(ctx context.Context, board Board) error {
	d, err := newDraft(board.Setup, s.now())
	if err != nil {
		return err
	}
	if board.Setup.Bid == 0 { // a game without bidding would skew the usual statistics
		d.row.Source = string(replay.SourceServer)
	}
	numbers := make([]*int, len(d.seats))
	for i, entrant := range board.Seats {
		seat := &d.seats[i]
		if entrant == nil {
			seat.Bot, seat.Ready = d.fillerBot(), true
			continue
		}
		store.SetName(seat, entrant.Name.V)
		numbers[i], seat.EntrantID, seat.Bot, seat.Account, seat.Ready = &entrant.Number, store.Some(entrant.ID), entrant.Bot, entrant.Account, true
		if slices.Index(board.Seats, entrant) == i { // a player has one seat in a game
			seat.PlayerID = entrant.PlayerID
		}
		if !entrant.Bot.Valid {
			seat.TokenHash, seat.AutoPlay, seat.StoodIn = store.Some(store.Hash(board.Token(d.row.ID, i))), entrant.Absent, entrant.Absent
			if entrant.Account.V != models.BotAccount {
				d.row.BotPauseMS = board.Tournament.BotPauseMS
			}
		}
	}
	d.row.TournamentID, d.row.Board, d.row.Entrants = store.Some(board.Tournament.ID), board.Number, store.Some(store.JSON(numbers))
	d.row.TurnSeconds = board.Tournament.TurnSeconds
	change := s.settle(d, nil)
	change.Entrants = board.Steps
	return s.commitNew(ctx, d, change)
}

// isDuel reports whether one entrant plays all the farmers, which is for programs.
func (s *state) isDuel() bool {
	return s.seats[1].EntrantID.Valid && s.seats[1].EntrantID == s.seats[2].EntrantID
}

// SeatsOf returns a game's board, and which of its seats are an entrant's.
func (s *Service) SeatsOf(ctx context.Context, id, entrantID string) (board int, own []bool, err error) {
	e := s.acquire(id)
	defer s.release(e)
	latest := e.latest.Load() // any version will do
	if latest == nil {
		if latest, err = s.current(ctx, e); err != nil {
			return 0, nil, err
		}
	}
	for _, seat := range latest.seats {
		own = append(own, seat.EntrantID.V == entrantID)
	}
	return latest.row.Board, own, nil
}

// Abandon ends a game where it stands.
func (s *Service) Abandon(ctx context.Context, id string) error {
	return s.changeLive(ctx, id, func(d *draft) {
		d.game = d.game.Clone()
		d.game.Abandon()
	})
}

// Dismiss takes an entrant's seat from them, and has the server play it out.
func (s *Service) Dismiss(ctx context.Context, id, entrantID string) error {
	return s.changeLive(ctx, id, func(d *draft) {
		for i := range d.seats {
			if seat := &d.seats[i]; seat.EntrantID.V == entrantID && !seat.Bot.Valid {
				seat.Bot, seat.TokenHash, seat.AutoPlay, seat.StoodIn = d.fillerBot(), sql.Null[string]{}, false, false
				seat.EntrantID, seat.PlayerID, seat.Account = sql.Null[string]{}, sql.Null[string]{}, sql.Null[string]{}
				store.SetName(seat, "")
			}
		}
	})
}

// Welcome gives an entrant back the seats that the server has been playing in their absence.
func (s *Service) Welcome(ctx context.Context, id, entrantID string) error {
	return s.changeLive(ctx, id, func(d *draft) {
		for i := range d.seats {
			if seat := &d.seats[i]; seat.EntrantID.V == entrantID && seat.StoodIn {
				seat.AutoPlay, seat.StoodIn, seat.MissedTurns = false, false, 0
			}
		}
	})
}

// changeLive does nothing to a game that has finished.
func (s *Service) changeLive(ctx context.Context, id string, edit func(*draft)) error {
	e := s.acquire(id)
	defer s.release(e)
	_, err := s.update(ctx, e, func(d *draft) error {
		if d.phase() != engine.PhaseFinished {
			edit(d)
		}
		return nil
	})
	return err
}
