package store

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/models"
)

// SeatOf returns the seat that a token proves, or NoSeat for no token.
func SeatOf(seats []models.Seat, token string) (int, error) {
	if token == "" {
		return engine.NoSeat, nil
	}
	hash := Some(Hash(token))
	for i := range seats {
		if seats[i].TokenHash == hash {
			return i, nil
		}
	}
	return engine.NoSeat, problem.New(problem.Unauthorized, "wrong_token")
}

// IsOpen reports whether a seat waits for somebody to join.
func IsOpen(game *models.Game, seat *models.Seat) bool {
	return game.Phase == string(engine.PhaseWaiting) && !seat.TokenHash.Valid && !seat.Bot.Valid
}
