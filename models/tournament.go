package models

import "database/sql"

// Tournament is a row of tournaments. Its standings are derived from its games.
type Tournament struct {
	ID             string `gorm:"primaryKey"`
	Name           sql.Null[string]
	Format         string
	Rules          string
	Options        string // JSON
	Boards, Rounds int    // Boards is of one round
	TurnSeconds    int64  // 0 for no clock
	BotPauseMS     int64  `gorm:"column:bot_pause_ms"`
	Public         bool
	Day            sql.Null[string] // of the server's daily boards

	Seed string
	// TokenKey derives its entrants' and seats' tokens, so that they can be given again. It is never shown.
	TokenKey      string
	OrganiserHash sql.Null[string]
	OrganiserID   sql.Null[string]

	State        string
	Closing      bool // nothing more is dealt, and it finishes once no game goes on
	Round        int  // how many have begun
	EntrantCount int  // without those removed
	Version      int
	DueAt        sql.Null[int64] // when a server must look at it again

	CreatedAt  int64 `gorm:"autoCreateTime:false"`
	EndsAt     sql.Null[int64]
	FinishedAt sql.Null[int64]
}

// The values of [Tournament.Format].
const (
	Duel      = "duel"
	Duplicate = "duplicate"
	Solo      = "solo"
)

// The values of [Tournament.State].
const (
	Waiting  = "waiting"
	Running  = "running"
	Finished = "finished"
)

// Entrant is a row of entrants. Each plays the boards in order, one game at a time.
type Entrant struct {
	ID           string `gorm:"primaryKey"`
	TournamentID string
	Number       int
	Name         sql.Null[string]
	Bot          sql.Null[string]
	PlayerID     sql.Null[string]
	Account      sql.Null[string] // as in [Seat]
	TokenHash    sql.Null[string]
	Removed      bool
	// Absent means that the clock had taken their seat at the end of their last game.
	Absent bool

	// Place is where they sit in a duplicate's round, or stand in a duel's circle.
	Place sql.Null[int64]
	// NextBoard and NextLeg name their next game that is not dealt yet. Only a duel has several legs to a board.
	NextBoard, NextLeg int
	BoardsDone         int
	GameID             sql.Null[string] // while they play
}
