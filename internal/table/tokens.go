package table

import (
	"crypto/rand"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// ErrNoToken is a spectator's request for what only a seat may do.
var ErrNoToken = problem.New(problem.Unauthorized, "only a seat may do this; send its token as Authorization: Bearer TOKEN")

// issueToken gives the seat to whoever holds the returned token.
func issueToken(seat *models.Seat) string {
	token := rand.Text()
	seat.TokenHash, seat.Ready = store.Some(store.Hash(token)), true
	return token
}

// seatOf returns the seat that a token proves, or NoSeat for no token.
func seatOf(seats []models.Seat, token string) (int, error) {
	if token == "" {
		return engine.NoSeat, nil
	}
	hash := store.Some(store.Hash(token))
	for i := range seats {
		if seats[i].TokenHash == hash {
			return i, nil
		}
	}
	return engine.NoSeat, problem.New(problem.Unauthorized, "this token is not that of a seat in this game")
}

func ownSeat(seats []models.Seat, token string) (int, error) {
	if token == "" {
		return engine.NoSeat, ErrNoToken
	}
	return seatOf(seats, token)
}

func isOpen(game *models.Game, seat *models.Seat) bool {
	return game.Phase == string(engine.PhaseWaiting) && !seat.TokenHash.Valid && !seat.Bot.Valid
}
