package player

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/doudizhu/doudizhu/internal/platform/idempotency"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

// keepIdleGuest is how long a guest is kept without ever sitting down.
const keepIdleGuest = 30 * 24 * time.Hour

// Create makes an account, or without a password a guest, and signs them in.
func (s *Service) Create(ctx context.Context, given wire.NewPlayer, key *idempotency.Key) (*wire.SignedIn, error) {
	return idempotency.Once(ctx, s.config.Store, key, s.now(), func() (*wire.SignedIn, error) {
		player := models.Player{
			ID: store.NewID(), Bot: given.Bot, CreatedAt: s.now().UnixMicro(), DropAt: store.Some(s.now().Add(keepIdleGuest).UnixMicro()),
		}
		session, token, err := s.newSession(player.ID, given.Label)
		if err != nil {
			return nil, err
		}
		if err := s.setCredentials(ctx, &player, given.Name, given.Password); err != nil {
			return nil, err
		}
		answer := &wire.SignedIn{Player: wire.AccountOf(&player, nil, models.PuzzleRating{}, s.now()), Token: token}
		return answer, s.config.Store.CreatePlayer(ctx, player, session, key.Seal(answer, s.now()))
	})
}

// setCredentials names a player, and with a password makes them an account.
func (s *Service) setCredentials(ctx context.Context, player *models.Player, name string, password *string) error {
	if player.IsGuest() && password == nil {
		return s.setGuestName(ctx, player, name)
	}
	if err := setAccountName(player, name); err != nil {
		return err
	}
	if err := s.checkNameIsFree(ctx, player); err != nil || password == nil { // before the costly hash
		return err
	}
	player.DropAt = sql.Null[int64]{}
	return s.setPassword(ctx, player, *password)
}

// Profile returns what everybody may know of a player.
func (s *Service) Profile(ctx context.Context, id string) (*wire.Account, error) {
	player, err := s.config.Store.Player(ctx, id)
	if err != nil {
		return nil, err
	}
	ratings, err := s.config.Store.Ratings(ctx, id)
	if err != nil {
		return nil, err
	}
	puzzles, _, err := s.config.Store.PuzzleStanding(ctx, id, "")
	return new(wire.AccountOf(player, ratings, puzzles, s.now())), err
}

// Change gives the caller a new name or password. Games that are played keep the name that they had.
func (s *Service) Change(ctx context.Context, caller store.Caller, change wire.PlayerChange) (*wire.Account, error) {
	before, after := *caller.Player, *caller.Player
	if change.Password != nil && !before.IsGuest() {
		wrong := problem.New(problem.Forbidden, "wrong_old_password").At("old_password")
		if err := s.checkPassword(ctx, before.NameKey.V, before.PasswordHash.V, change.OldPassword, wrong); err != nil {
			return nil, err
		}
	}
	if change.Name == nil {
		change.Name = &before.Name.V
	}
	if err := s.setCredentials(ctx, &after, *change.Name, change.Password); err != nil {
		return nil, err
	}
	if err := changedMeanwhile(s.config.Store.ChangePlayer(ctx, before, after, caller.SessionID)); err != nil {
		return nil, err
	}
	return s.Profile(ctx, after.ID)
}

// Delete ends all of a player's tokens at once, and then takes their name off every game. If that
// is cut off, [Service.Tidy] ends it.
func (s *Service) Delete(ctx context.Context, player *models.Player) error {
	now := store.Some(s.now().UnixMicro())
	gone := models.Player{ID: player.ID, Bot: player.Bot, CreatedAt: player.CreatedAt, ClosedAt: now, DropAt: now}
	if err := changedMeanwhile(s.config.Store.ChangePlayer(ctx, *player, gone, "")); err != nil {
		return err
	}
	return s.erase(ctx, player.ID)
}

func changedMeanwhile(err error) error {
	if errors.Is(err, store.ErrConflict) {
		return problem.New(problem.Unavailable, "player_changed")
	}
	return err
}
