package models

import "database/sql"

// Rating is a row of ratings: how a player stands in a pool, once they have played there.
type Rating struct {
	PlayerID string `gorm:"primaryKey"`
	Pool     string `gorm:"primaryKey"`
	Bot      bool   // the player's, so that one index is a leaderboard

	Rating, Deviation, Volatility float64
	Games, Wins                   int
	Score                         int64
	PlayedAt                      int64
}

// RatingChange is a row of rating_changes: one rated game of one player. It holds all
// that the rating was computed from, so it outlasts its game and the other players.
type RatingChange struct {
	PlayerID   string `gorm:"primaryKey"`
	Pool       string `gorm:"primaryKey"`
	Number     int    `gorm:"primaryKey;autoIncrement:false"` // from 1
	GameID     sql.Null[string]
	FinishedAt int64

	Par, ParDeviation, Share float64
	Score                    int // above 0 for a win

	Rating, Deviation float64 // after the game
	Change            int
}

// Seek is a row of seeks: a player's wish for a game, and then the game that it found.
type Seek struct {
	ID          string `gorm:"primaryKey"`
	PlayerID    string
	Pool        string
	Bot         bool             // the player's
	AddressHash sql.Null[string] // while it waits, if it may not be rated beside another from that address
	CreatedAt   int64            `gorm:"autoCreateTime:false"`
	BotsAt      sql.Null[int64]
	LapsesAt    int64
	GameID      sql.Null[string]
}
