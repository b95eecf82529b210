package table

import (
	"context"
	"crypto/rand"
	"database/sql"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/idempotency"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

var errTableFull = problem.New(problem.TableFull, "table_full")

// Join takes the first open seat, unless the caller is a player who has one. entropy may be "".
func (s *Service) Join(ctx context.Context, id string, caller store.Caller, name, entropy string, key *idempotency.Key) (*wire.Joined, error) {
	name, err := wire.CleanName("name", name)
	if err != nil {
		return nil, err
	}
	e := s.acquire(id)
	defer s.release(e)
	return idempotency.Once(ctx, s.config.Store, key, s.now(), func() (joined *wire.Joined, err error) {
		_, err = s.update(ctx, e, func(d *draft) error {
			if own, _ := store.SeatOf(d.seats, caller); caller.Player != nil && own != engine.NoSeat {
				joined = &wire.Joined{Seat: own, Token: caller.Token}
				return nil
			}
			seat := slices.IndexFunc(d.seats, func(seat models.Seat) bool { return store.IsOpen(&d.row, &seat) })
			if seat < 0 {
				return errTableFull
			}
			store.SetName(&d.seats[seat], name)
			if caller.Player != nil {
				store.SetPlayer(&d.seats[seat], caller.Player)
			}
			joined = &wire.Joined{Seat: seat, Token: issueToken(&d.seats[seat])}
			d.answer = key.Seal(joined, d.now)
			return d.reseat(seat, entropy)
		})
		return joined, err
	})
}

// reseat follows a change of who sits at a seat: the wait starts again, and the
// cards are shuffled with its entropy. A set deal or a fork has its cards already.
func (d *draft) reseat(seat int, entropy string) (err error) {
	d.restartTurn()
	if !d.row.Seed.Valid || d.row.Source == string(replay.SourceFork) {
		return nil
	}
	d.seats[seat].Entropy = store.OrNull(entropy)
	deal, _ := d.game.Deal()
	setup := engine.Setup{Rules: d.game.Rules(), Seed: d.row.Seed.V, Landlord: deal.Landlord, Bid: deal.Bid}
	for _, seat := range d.seats {
		setup.Entropy = append(setup.Entropy, seat.Entropy.V)
	}
	d.game, err = engine.NewGame(setup)
	return err
}

// Leave gives a seat up before the deal. Its token stops working, and the answer
// is a spectator's view. After the deal it leaves the seat to auto-play, if the game allows.
func (s *Service) Leave(ctx context.Context, id string, caller store.Caller) (*wire.View, error) {
	return s.changeSeat(ctx, id, caller, func(d *draft, seat int) error {
		if err := d.checkLive(); err != nil {
			return err
		}
		if d.phase() == engine.PhaseWaiting {
			return d.vacate(seat)
		}
		if d.row.AwaySeconds == 0 {
			return problem.New(problem.WrongPhase, "already_dealt")
		}
		own := &d.seats[seat]
		own.AutoPlay, own.StoodIn, own.MissedTurns, own.AwayAt = true, true, 0, store.Some(d.now.UnixMicro())
		return nil
	})
}

// vacate opens a seat before the deal. The running score was that of those who sat here, so it begins again.
func (d *draft) vacate(seat int) error {
	d.seats[seat] = models.Seat{GameID: d.row.ID, Seat: seat, GameCreatedAt: d.row.CreatedAt, Entropy: d.seats[seat].Entropy}
	d.row.SeriesGames, d.row.SeriesScores = 0, sql.Null[string]{}
	return d.reseat(seat, "")
}

// vacateForsaken opens the seats of players who were closed or deleted before the deal. Nobody else is stood in for that early.
func (d *draft) vacateForsaken() error {
	for seat := range d.seats {
		if d.phase() == engine.PhaseWaiting && d.seats[seat].StoodIn {
			if err := d.vacate(seat); err != nil {
				return err
			}
		}
	}
	return nil
}

// FillWithBots seats the named bot at every open seat.
func (s *Service) FillWithBots(ctx context.Context, id string, caller store.Caller, botName string) (*wire.View, error) {
	return s.changeSeat(ctx, id, caller, func(d *draft, _ int) error {
		if d.row.OpenSeats == 0 {
			return errTableFull
		}
		for seat := range d.seats {
			if !store.IsOpen(&d.row, &d.seats[seat]) {
				continue
			}
			if err := s.seatBot(d, seat, "bot", botName); err != nil {
				return err
			}
		}
		d.restartTurn()
		return nil
	})
}

// SetAutoPlay lets the server play a seat, or takes the seat back.
func (s *Service) SetAutoPlay(ctx context.Context, id string, caller store.Caller, on bool) (*wire.View, error) {
	return s.changeSeat(ctx, id, caller, func(d *draft, seat int) error {
		if err := d.checkLive(); err != nil {
			return err
		}
		if own := &d.seats[seat]; own.AutoPlay != on {
			own.AutoPlay, own.MissedTurns = on, 0
		}
		d.seats[seat].StoodIn = false
		return nil
	})
}

func (s *state) checkLive() error {
	if s.phase() == engine.PhaseFinished {
		return problem.New(problem.GameOver, "game_over")
	}
	return nil
}

// ErrNoToken is a spectator's request for what only a seat may do.
var ErrNoToken = problem.New(problem.Unauthorized, "token_needed")

// issueToken gives the seat to whoever holds the returned token.
func issueToken(seat *models.Seat) string {
	token := rand.Text()
	seat.TokenHash, seat.Ready = store.Some(store.Hash(token)), true
	return token
}

func ownSeat(seats []models.Seat, caller store.Caller) (int, error) {
	seat, err := store.SeatOf(seats, caller)
	if err == nil && seat == engine.NoSeat {
		return seat, ErrNoToken
	}
	return seat, err
}
