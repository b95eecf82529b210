package models

// Puzzle is a row of puzzles: an ending in which the first hand leads and wins.
type Puzzle struct {
	ID       string `gorm:"primaryKey"`
	Rules    string
	Hands    string // each by rank, in turn order, with spaces between them
	Landlord int
	Themes   string // with spaces between them

	Rating, Deviation, Volatility float64
	// The first attempts that the rating rests on.
	Attempts, Solved int
}

// PuzzleRating is a row of puzzle_ratings: how a player stands, once they have tried a puzzle.
type PuzzleRating struct {
	PlayerID string `gorm:"primaryKey"`

	Rating, Deviation, Volatility float64
	Attempts, Solved              int
	TriedAt                       int64
}

// PuzzleAttempt is a row of puzzle_attempts: how a player's first attempt at a puzzle ended.
type PuzzleAttempt struct {
	PlayerID string `gorm:"primaryKey"`
	PuzzleID string `gorm:"primaryKey"`
	Solved   bool
	Change   int // of the player's rating
	TriedAt  int64
}
