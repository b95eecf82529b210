// Package models holds the database's rows. Times are microseconds since 1970,
// UTC. The migrations decide the schema, and a test holds these against it.
//
// Rows are comparable values, so NULL is [sql.Null] and never a pointer.
package models

import "database/sql"

// Game is a row of games: how the game began, and a summary of how it stands.
type Game struct {
	ID         string `gorm:"primaryKey"`
	Rules      string
	Options    string // JSON
	Wild       bool   // as in Options, for filters
	Clumped    bool
	Source     string
	Seed       sql.Null[string]
	Commitment sql.Null[string]
	Deal       sql.Null[string] // JSON: a set deal, or at the finish the deal that was played

	Public         bool
	CollectionHash sql.Null[string]
	TurnSeconds    int64 // 0 for no clock
	BotPauseMS     int64 `gorm:"column:bot_pause_ms"`
	Hints          bool
	AwaySeconds    int64            // 0 if nobody counts as away
	Hosted         bool             // somebody was seated from the start, or with AwaySeconds at any time
	Pool           sql.Null[string] // if matchmaking made it
	Rated          bool

	TournamentID sql.Null[string]
	Board        int
	Entrants     sql.Null[string] // JSON: their numbers in seat order, null for a bot that fills a seat

	Phase     string
	Seq       int
	Version   int
	OpenSeats int
	Deserted  bool            // it is hosted and waits, but no person is ready and present
	TurnAt    int64           // when the present wait began
	DueAt     sql.Null[int64] // when the server must look at the game again

	Landlord sql.Null[int64]
	Bid      int
	WildRank sql.Null[int64] // once it is turned up
	Reason   sql.Null[string]
	Winner   sql.Null[string]
	Spring   bool
	Scores   sql.Null[string] // JSON

	PreviousGameID sql.Null[string]
	NextGameID     sql.Null[string]
	SeriesGames    int              // earlier games of the series
	SeriesScores   sql.Null[string] // JSON: their sum

	ParentID     sql.Null[string] // the game that this one was forked from
	ParentStep   int
	ParentPublic bool
	ImportHash   sql.Null[string]

	CreatedAt  int64 `gorm:"autoCreateTime:false"`
	FinishedAt sql.Null[int64]
}

// Seat is a row of seats. With neither a token nor a bot it is open.
type Seat struct {
	GameID        string `gorm:"primaryKey"`
	Seat          int    `gorm:"primaryKey;autoIncrement:false"`
	Name          sql.Null[string]
	NameKey       sql.Null[string] // Name with its case folded, for filters
	Bot           sql.Null[string]
	TokenHash     sql.Null[string]
	Entropy       sql.Null[string]
	Ready         bool // false while it is open, or has yet to accept a rematch
	AutoPlay      bool
	StoodIn       bool // auto-play is on because its person was gone
	MissedTurns   int
	AwayAt        sql.Null[int64] // when its person was last seen, while they are away
	Phrase        sql.Null[string]
	PhraseAt      sql.Null[int64]
	PlayerID      sql.Null[string]
	Account       sql.Null[string] // the kind of account whose name Name is; NULL for a mere label
	GameCreatedAt int64            // lets one index list a player's games in order

	EntrantID sql.Null[string] // in a tournament's game

	// Claimed means that the seat became its player's afterwards, on proof of its token.
	Claimed       bool
	PlayerDeleted bool
	// In a rated game: the player's at the deal, and what the game did to it.
	Rating, Deviation sql.Null[float64]
	RatingChange      sql.Null[int64]
}
