package store

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/models"
)

// Caller is who asks: a player, an entrant, an organiser, the holder of a seat's token, or for the zero value nobody.
type Caller struct {
	// Token is the request's bearer token. It is a seat's unless a field below is set.
	Token     string
	Player    *models.Player
	SessionID string
	EntrantID string
	// Organises is the tournament whose organiser's token it is.
	Organises string
}

// SeatOf returns the caller's seat, or NoSeat for a spectator. It refuses a seat's token of another game.
func SeatOf(seats []models.Seat, caller Caller) (int, error) {
	if caller.Player != nil {
		return SeatOfPlayer(seats, caller.Player.ID), nil
	}
	if caller.EntrantID != "" { // of several seats, the first
		if seat := slices.IndexFunc(seats, func(seat models.Seat) bool { return seat.EntrantID.V == caller.EntrantID }); seat >= 0 {
			return seat, nil
		}
	}
	if caller.Token == "" || caller.EntrantID != "" || caller.Organises != "" {
		return engine.NoSeat, nil
	}
	hash := Some(Hash(caller.Token))
	for i := range seats {
		if seats[i].TokenHash == hash {
			return i, nil
		}
	}
	return engine.NoSeat, problem.New(problem.Unauthorized, "wrong_token")
}

// SeatOfPlayer returns NoSeat for a player who has none.
func SeatOfPlayer(seats []models.Seat, playerID string) int {
	for i := range seats {
		if seats[i].PlayerID == Some(playerID) {
			return i
		}
	}
	return engine.NoSeat
}

// SetPlayer makes a seat a player's. An account sits under its own name, and a guest under
// the name that the seat has, or else their own.
func SetPlayer(seat *models.Seat, player *models.Player) {
	seat.PlayerID = Some(player.ID)
	if !player.IsGuest() || !seat.Name.Valid {
		SetName(seat, player.Name.V)
	}
	switch {
	case player.IsGuest():
	case player.Bot:
		seat.Account = Some(models.BotAccount)
	default:
		seat.Account = Some(models.PersonAccount)
	}
}

// IsOpen reports whether a seat waits for somebody to join.
func IsOpen(game *models.Game, seat *models.Seat) bool {
	return game.Phase == string(engine.PhaseWaiting) && !seat.TokenHash.Valid && !seat.Bot.Valid
}
