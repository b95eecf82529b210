package player

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

const (
	maxClaims = 200
	// editWidth games are edited at once: enough to share transactions, and few enough to leave room for moves.
	editWidth = 4
)

// Claim makes seats a player's on proof of their tokens, and returns the games where that holds now. It
// passes over a wrong proof, another player's seat, and a second seat in one game. Names stay as they were.
func (s *Service) Claim(ctx context.Context, playerID string, claims []wire.Claim) (wire.Claimed, error) {
	if len(claims) > maxClaims {
		return wire.Claimed{}, problem.New(problem.BadRequest, "too_many_claims", "most", maxClaims, "has", len(claims)).At("seats")
	}
	owned := make([]string, len(claims))
	var group errgroup.Group
	group.SetLimit(editWidth)
	for i, claim := range claims {
		if !store.IsID(claim.GameID) {
			continue
		}
		group.Go(func() error {
			return s.config.Store.EditSeats(ctx, claim.GameID, s.now(), func(_ *models.Game, seats []models.Seat) {
				proven, _ := store.SeatOf(seats, store.Caller{Token: claim.Token})
				if proven != engine.NoSeat && !seats[proven].PlayerID.Valid && store.SeatOfPlayer(seats, playerID) == engine.NoSeat {
					seats[proven].PlayerID, seats[proven].Claimed = store.Some(playerID), true
				}
				if owned[i] = ""; proven != engine.NoSeat && seats[proven].PlayerID.V == playerID {
					owned[i] = claim.GameID
				}
			})
		})
	}
	err := group.Wait()
	return wire.Claimed{GameIDs: slices.DeleteFunc(owned, func(id string) bool { return id == "" })}, err
}

// erase takes a player off every game, and then removes their row.
func (s *Service) erase(ctx context.Context, id string) error {
	err := s.config.Store.EditEntriesOf(ctx, id, func(edit *store.TournamentEdit, entrant *models.Entrant) {
		s.withdraw(edit, entrant)
		entrant.Name, entrant.PlayerID, entrant.Account = sql.Null[string]{}, sql.Null[string]{}, sql.Null[string]{}
	})
	if err != nil {
		return err
	}
	for {
		err := s.editEverySeat(ctx, id, func(game *models.Game, seat *models.Seat) {
			forsake(game, seat)
			store.SetName(seat, "")
			seat.PlayerID, seat.Account, seat.PlayerDeleted = sql.Null[string]{}, sql.Null[string]{}, true
		})
		if err != nil {
			return err
		}
		// Somebody's rematch may have copied a seat that was yet to be edited.
		if err := s.config.Store.DeletePlayer(ctx, id); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

// withdraw ends an entry and its own token. It comes before the seats, so that no more games are dealt.
func (s *Service) withdraw(edit *store.TournamentEdit, entrant *models.Entrant) {
	edit.Remove(entrant, s.now())
	entrant.TokenHash = sql.Null[string]{}
}

// forsake ends a seat's own token. In a live game the server plays the seat, or before the deal opens it.
func forsake(game *models.Game, seat *models.Seat) {
	seat.TokenHash = store.Some(store.Hash(rand.Text())) // no token at all would mean an open seat
	if !game.FinishedAt.Valid {
		seat.AutoPlay, seat.StoodIn = true, true
	}
}

// editEverySeat goes a game at a time, so that a player of many games holds nobody up.
func (s *Service) editEverySeat(ctx context.Context, playerID string, edit func(*models.Game, *models.Seat)) error {
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(editWidth)
	for id, err := range s.config.Store.Listed(failed, store.Filter{PlayerID: playerID, Unlisted: true}) {
		group.Go(func() error {
			if err != nil {
				return err
			}
			return s.config.Store.EditSeats(failed, id, s.now(), func(game *models.Game, seats []models.Seat) {
				own := store.SeatOfPlayer(seats, playerID)
				for seat := range seats { // in a duel, only the first of an entrant's seats names the player
					if seat == own || own != engine.NoSeat && seats[own].EntrantID.Valid && seats[seat].EntrantID == seats[own].EntrantID {
						edit(game, &seats[seat])
					}
				}
			})
		})
	}
	return group.Wait()
}
