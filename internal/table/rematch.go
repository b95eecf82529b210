package table

import (
	"context"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

// Rematch accepts the next game of a finished one, making it if this seat is the
// first to ask, and returns the seat's view of it. entropy may be "".
func (s *Service) Rematch(ctx context.Context, id string, caller store.Caller, entropy string) (*wire.View, error) {
	finished, seat, err := s.offerRematch(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	kept, player := finished.seats[seat], caller.Player
	if player == nil && kept.PlayerID.Valid {
		if player, err = s.config.Store.Player(ctx, kept.PlayerID.V); err != nil {
			return nil, err
		}
	}
	e := s.acquire(finished.row.NextGameID.V)
	defer s.release(e)
	next, err := s.update(ctx, e, func(d *draft) error {
		d.followClaim(&kept)
		if seat, _ = store.SeatOf(d.seats, caller); seat == engine.NoSeat {
			return problem.New(problem.Unauthorized, "rematch_seat_gone")
		}
		if d.seats[seat].Ready || d.phase() != engine.PhaseWaiting {
			return nil
		}
		if player != nil && d.seats[seat].PlayerID.V == player.ID { // their name may have changed, and the old one be somebody else's
			store.SetPlayer(&d.seats[seat], player)
		}
		d.seats[seat].Ready = true
		return d.reseat(seat, entropy)
	})
	if err != nil {
		return nil, err
	}
	return s.viewAfterWait(ctx, e, next, caller, Wait{}, Include{})
}

// followClaim gives a seat to a player who claimed it in the game before only after this one was
// made. A finished game has its tally, which only a claim of its own keeps in step.
func (d *draft) followClaim(before *models.Seat) {
	same := &d.seats[before.Seat]
	if before.PlayerID.Valid && !same.PlayerID.Valid && same.TokenHash == before.TokenHash &&
		d.phase() != engine.PhaseFinished && store.SeatOfPlayer(d.seats, before.PlayerID.V) == engine.NoSeat {
		same.PlayerID, same.Claimed = before.PlayerID, d.phase() != engine.PhaseWaiting
	}
}

// offerRematch makes sure that a finished game has a next one. It returns the former, and the caller's seat in it.
func (s *Service) offerRematch(ctx context.Context, id string, caller store.Caller) (*snapshot, int, error) {
	e := s.acquire(id)
	defer s.release(e)
	return s.updateSeat(ctx, e, caller, func(d *draft, _ int) error {
		if d.phase() != engine.PhaseFinished {
			return archive.ErrNotFinished
		}
		if d.row.TournamentID.Valid { // its running score would show that of a board in play
			return problem.New(problem.Forbidden, "no_rematch_in_tournament")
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
}

// FreeSeat takes a rematch's seat from somebody who has not accepted, and opens it or gives it to a bot.
func (s *Service) FreeSeat(ctx context.Context, id string, caller store.Caller, seat int, botName *string) (*wire.View, error) {
	return s.changeSeat(ctx, id, caller, func(d *draft, own int) error {
		switch err := d.checkOtherSeat(seat); {
		case err != nil:
			return err
		case !d.seats[own].Ready:
			return problem.New(problem.Forbidden, "accept_first")
		case d.seats[seat].Ready:
			return problem.New(problem.Forbidden, "seat_is_ready", "seat", seat).At("seat")
		}
		if err := d.vacate(seat); err != nil || botName == nil {
			return err
		}
		return s.seatBot(d, seat, "bot", *botName)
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
	row.AwaySeconds = d.row.AwaySeconds
	row.PreviousGameID, row.SeriesGames, row.SeriesScores = store.Some(d.row.ID), series.Games, store.Some(store.JSON(series.Scores))
	for i, seat := range d.seats {
		next.seats[i] = models.Seat{
			GameID: row.ID, Seat: i, GameCreatedAt: row.CreatedAt,
			Name: seat.Name, NameKey: seat.NameKey, Bot: seat.Bot, TokenHash: seat.TokenHash, Ready: seat.Bot.Valid,
			PlayerID: seat.PlayerID, Account: seat.Account,
		}
		if seat.PlayerDeleted {
			if err := next.vacate(i); err != nil {
				return nil, err
			}
		}
	}
	return next, nil
}
