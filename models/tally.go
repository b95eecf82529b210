package models

import "database/sql"

// Tally is a row of tallies: all that statistics need of a finished game that is
// public or in a collection. It is written at the finish, and never changed.
type Tally struct {
	GameID         string `gorm:"primaryKey"`
	Public         bool
	CollectionHash sql.Null[string]
	Rules          string
	Wild, Clumped  bool
	Source         string
	FinishedAt     int64
	Figures        string // a line for the game, and one for each seat
}
