package table

import (
	"crypto/rand"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// ErrNoToken is a spectator's request for what only a seat may do.
var ErrNoToken = problem.New(problem.Unauthorized, "token_needed")

// issueToken gives the seat to whoever holds the returned token.
func issueToken(seat *models.Seat) string {
	token := rand.Text()
	seat.TokenHash, seat.Ready = store.Some(store.Hash(token)), true
	return token
}

func ownSeat(seats []models.Seat, token string) (int, error) {
	if token == "" {
		return engine.NoSeat, ErrNoToken
	}
	return store.SeatOf(seats, token)
}
