package wire

// GameEvent is the data of a player's game_started and your_turn.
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
