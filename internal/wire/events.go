package wire

// GameEvent is the data of a player's events about a game, except rematch_offered.
type GameEvent struct {
	GameID string `json:"game_id"`
}

// RematchOffer is the data of a player's rematch_offered.
type RematchOffer struct {
	GameID         string `json:"game_id"`
	PreviousGameID string `json:"previous_game_id"`
	// Name is that of somebody who has asked for it.
	Name *string `json:"name"`
}
