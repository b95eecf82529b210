package models

import "database/sql"

// Move is a row of moves. The columns from Cards to Size are set for a play, and Text is its reading.
type Move struct {
	GameID string `gorm:"primaryKey"`
	Seq    int    `gorm:"primaryKey;autoIncrement:false"`
	Seat   int
	Action string
	Bid    sql.Null[int64]
	Cards  sql.Null[string] // JSON
	Text   sql.Null[string]
	Kind   sql.Null[string]
	Type   sql.Null[int64]
	Rank   sql.Null[int64]
	Chain  sql.Null[int64]
	Size   sql.Null[int64]
	Grade  sql.Null[string] // of a bomb in a game with wild cards
	Spent  sql.Null[string] // the cards' own ranks, where wild cards make them differ from Text
	MadeBy sql.Null[string]
	MadeAt sql.Null[int64]
}

// SeatTotal is a row of seat_totals, written at the finish so that statistics
// never scan the moves. From Single on, it counts the seat's plays by kind.
type SeatTotal struct {
	GameID   string `gorm:"primaryKey"`
	Seat     int    `gorm:"primaryKey;autoIncrement:false"`
	Landlord bool
	Won      bool
	Score    int

	Single, Straight              int
	Pair, PairChain               int
	Triple, TripleChain           int
	TriplePair, AirplanePairs     int
	Bomb, Rocket                  int
	TripleSingle, AirplaneSingles int
	FourSingles, FourPairs        int

	Shuttle, ShuttleSingles, ShuttlePairs int
}
