package player

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// Find returns the account of a name, or else the player of an id.
func (s *Service) Find(ctx context.Context, nameOrID string) (*models.Player, error) {
	player, err := s.config.Store.Account(ctx, nameKey(nameOrID))
	if id := strings.ToLower(strings.TrimSpace(nameOrID)); errors.Is(err, store.ErrNoPlayer) && store.IsID(id) {
		return s.config.Store.Player(ctx, id)
	}
	return player, err
}

// ResetPassword gives an account a random password and ends its sessions. It opens a closed account again.
func (s *Service) ResetPassword(ctx context.Context, account *models.Player) (password string, err error) {
	if account.IsGuest() {
		return "", errors.New("a guest has no password")
	}
	after := *account
	password, after.ClosedAt = strings.ToLower(rand.Text()[:16]), sql.Null[int64]{}
	if err := s.setPassword(ctx, &after, password); err != nil {
		return "", err
	}
	return password, changedMeanwhile(s.config.Store.ChangePlayer(ctx, *account, after, ""))
}

// Rename changes a player's name in their past games too, since the old one may be an offence. If
// it is cut off, the same call ends it.
func (s *Service) Rename(ctx context.Context, player *models.Player, name string) error {
	after := *player
	if err := s.setCredentials(ctx, &after, name, nil); err != nil {
		return err
	}
	if err := changedMeanwhile(s.config.Store.ChangePlayer(ctx, *player, after, "")); err != nil {
		return err
	}
	rename := func(_ *store.TournamentEdit, entrant *models.Entrant) { entrant.Name = after.Name }
	if err := s.config.Store.EditEntriesOf(ctx, player.ID, rename); err != nil {
		return err
	}
	return s.editEverySeat(ctx, player.ID, func(_ *models.Game, seat *models.Seat) { store.SetName(seat, after.Name.V) })
}

// Close ends a player's sessions and the tokens of their seats and entries, and lets nobody sign
// in. Their games stay, and their name stays taken. If it is cut off, the same call ends it.
func (s *Service) Close(ctx context.Context, player *models.Player) error {
	after := *player
	after.ClosedAt, after.DropAt = store.Some(s.now().UnixMicro()), sql.Null[int64]{}
	if err := changedMeanwhile(s.config.Store.ChangePlayer(ctx, *player, after, "")); err != nil {
		return err
	}
	if err := s.config.Store.EditEntriesOf(ctx, player.ID, s.withdraw); err != nil {
		return err
	}
	return s.editEverySeat(ctx, player.ID, forsake)
}

// VerifyAll reports each player whose row is not as this package writes it, or whose ratings do not follow from their games.
func (s *Service) VerifyAll(ctx context.Context, report func(error)) (checked, differing int, err error) {
	const pageSize = 500
	for after := ""; ; {
		players, err := s.config.Store.Players(ctx, after, pageSize)
		if err != nil || len(players) == 0 {
			return checked, differing, err
		}
		for i := range players {
			checked, after = checked+1, players[i].ID
			ratingsErr := cmp.Or(s.config.Store.VerifyRatings(ctx, &players[i]), s.config.Store.VerifyPuzzleRating(ctx, after))
			if problem.Is(ratingsErr, problem.Unavailable) {
				return checked, differing, ratingsErr
			}
			if err := cmp.Or(verify(&players[i]), ratingsErr); err != nil {
				differing++
				report(fmt.Errorf("player %s differs: %w", after, err))
			}
		}
	}
}

func verify(player *models.Player) error {
	switch {
	case player.IsGuest() && player.PasswordHash.Valid:
		return errors.New("it has a password, but its name is not reserved")
	case player.IsGuest():
		return nil
	case player.NameKey.V != nameKey(player.Name.V):
		return errors.New("name_key is not that of its name")
	case saltOf(player.PasswordHash.V) == nil:
		return errors.New("password_hash is not an Argon2id hash")
	}
	return nil
}
