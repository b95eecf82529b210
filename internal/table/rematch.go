package table

import (
	"context"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

// Rematch accepts the next game of a finished one, making it if this seat is the
// first to ask, and returns the seat's view of it. entropy may be "".
func (s *Service) Rematch(ctx context.Context, id string, caller store.Caller, entropy string) (*wire.View, error) {
	finished, err := s.changeSeat(ctx, id, caller, func(d *draft, _ int) error {
		if d.phase() != engine.PhaseFinished {
			return archive.ErrNotFinished
		}
		if d.row.NextGameID.Valid {
			return nil
		}
		next, err := d.nextGame()
		if err != nil {
			return err
		}
		d.row.NextGameID, d.alongside = store.Some(next.row.ID), []store.Change{s.settle(next, nil)}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.changeSeat(ctx, *finished.NextGameID, caller, func(d *draft, seat int) error {
		if d.seats[seat].Ready || d.phase() != engine.PhaseWaiting {
			return nil
		}
		d.seats[seat].Ready = true
		return d.reseat(seat, entropy)
	})
}

// nextGame returns the same table with a fresh seed, which no person has accepted yet.
func (d *draft) nextGame() (*draft, error) {
	next, err := newDraft(engine.Setup{Rules: d.game.Rules()}, d.now)
	if err != nil {
		return nil, err
	}
	row, series := &next.row, wire.SeriesOf(&d.row, len(d.seats), d.game.Result())
	row.Public, row.CollectionHash = d.row.Public, d.row.CollectionHash
	row.TurnSeconds, row.BotPauseMS, row.Hints = d.row.TurnSeconds, d.row.BotPauseMS, d.row.Hints
	row.PreviousGameID, row.SeriesGames, row.SeriesScores = store.Some(d.row.ID), series.Games, store.Some(store.JSON(series.Scores))
	for i, seat := range d.seats {
		next.seats[i] = models.Seat{
			GameID: row.ID, Seat: i, GameCreatedAt: row.CreatedAt,
			Name: seat.Name, NameKey: seat.NameKey, Bot: seat.Bot, TokenHash: seat.TokenHash, Ready: seat.Bot.Valid,
			PlayerID: seat.PlayerID, Account: seat.Account,
		}
	}
	return next, nil
}
