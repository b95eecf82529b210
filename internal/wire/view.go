// Package wire holds every type that the API reads or writes, under its name in
// Swagger, with the code that fills or checks it. The record, its parts and the
// options are in replay and engine, since other programs import them.
package wire

import (
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/replay"
)

// View is a game as one seat, or a spectator, may see it. What is not known yet,
// or not the caller's to know, is null.
type View struct {
	ID      string         `json:"id" example:"mzxw6ytboi2dgnbvgy3q"`
	Rules   string         `json:"rules" enums:"two-deck,one-deck"`
	Options engine.Options `json:"options"`
	Source  replay.Source  `json:"source"`
	Phase   engine.Phase   `json:"phase"`
	// The number of moves made.
	Seq int `json:"seq" example:"7"`
	// Rises with every change: moves, and also joins, leaves, auto-play, absences, phrases and rematches.
	Version int `json:"version" example:"9"`
	// The seat to move.
	Turn *int `json:"turn" example:"2" extensions:"x-nullable"`
	// When the seat to move runs out of time.
	Deadline   *time.Time `json:"deadline" format:"date-time" extensions:"x-nullable"`
	ServerTime time.Time  `json:"server_time" format:"date-time"`
	// The hex SHA-256 of the seed: from the start for the server's own seeds, otherwise at the end.
	Commitment *string `json:"commitment" extensions:"x-nullable"`
	// Secret until the game ends.
	Seed *string `json:"seed" extensions:"x-nullable"`
	// How many deals everybody has passed.
	DealNumber int  `json:"deal_number" example:"0"`
	Landlord   *int `json:"landlord" example:"1" extensions:"x-nullable"`
	// The highest bid so far.
	Bid *int `json:"bid" example:"3" extensions:"x-nullable"`
	// Grabs, a show, the doublings of bombs and, at the end, a spring, even past max_doublings. A farmer's own double is in seats.
	Doublings int   `json:"doublings" example:"0"`
	Kitty     []int `json:"kitty" example:"4,17,30" extensions:"x-nullable"`
	// The rank whose cards are wild, from 0 for 3 to 12 for 2, once there is a landlord or the game is over.
	WildRank *int       `json:"wild_rank" minimum:"0" maximum:"12" extensions:"x-nullable"`
	Seats    []SeatView `json:"seats"`
	// The caller's own seat; null for a spectator.
	You *You `json:"you" extensions:"x-nullable"`
	// The play on the table; null on a lead.
	ToBeat *replay.Move   `json:"to_beat" extensions:"x-nullable"`
	Result *replay.Result `json:"result" extensions:"x-nullable"`

	Series         Series  `json:"series"`
	PreviousGameID *string `json:"previous_game_id" extensions:"x-nullable"`
	// The rematch, once a seat has asked for it.
	NextGameID *string `json:"next_game_id" extensions:"x-nullable"`
	// Where a fork began: at its end, if the parent is public or the caller holds a seat.
	ForkedFrom *replay.Fork `json:"forked_from" extensions:"x-nullable"`

	// The pool, if matchmaking made the game.
	Pool *string `json:"pool" example:"one-deck" extensions:"x-nullable"`
	// The tournament that made the game, and its board there.
	Tournament *TournamentBoard `json:"tournament" extensions:"x-nullable"`
	// Whether it changes ratings, if it is played out.
	Rated bool `json:"rated" example:"false"`

	Public      bool      `json:"public"`
	TurnSeconds *int64    `json:"turn_seconds" example:"30" extensions:"x-nullable"`
	AwaySeconds *int64    `json:"away_seconds" example:"60" extensions:"x-nullable"`
	BotPauseMS  int64     `json:"bot_pause_ms"`
	Hints       bool      `json:"hints"`
	CreatedAt   time.Time `json:"created_at" format:"date-time"`

	// Present with include=legal_moves.
	LegalMoves []replay.Move `json:"legal_moves,omitzero" validate:"optional"`
	// Present with include=moves.
	Moves []replay.Move `json:"moves,omitzero" validate:"optional"`
}

// Player is who sits at a seat.
type Player struct {
	Seat int     `json:"seat" example:"0"`
	Name *string `json:"name" example:"Ann" extensions:"x-nullable"`
	// Whether it waits for somebody to join.
	Open bool    `json:"open" example:"false"`
	Bot  *string `json:"bot" example:"easy" extensions:"x-nullable"`
	// The guest or account whose seat it is.
	PlayerID *string `json:"player_id" example:"gezdgnbvgy3tqojqmfrg" extensions:"x-nullable"`
	// Set if name is that of an account, a person's or a program's. Otherwise the name is a label that anybody may choose.
	Account *string `json:"account" example:"person" extensions:"x-nullable"`
}

// SeatView is what everybody knows of one seat.
type SeatView struct {
	Player
	// False while it is open, or has yet to accept a rematch.
	Ready    bool `json:"ready"`
	AutoPlay bool `json:"auto_play" example:"false"`
	// Auto-play is on because its person left, stayed away or missed turns, and not by their choice.
	StoodIn bool `json:"stood_in" example:"false"`
	// When its person was last at the table, while they are away. Only a live game with away_seconds tells.
	AwaySince *time.Time `json:"away_since" format:"date-time" extensions:"x-nullable"`
	// From when the others may have the server play it, unless something changes first.
	StandInAt *time.Time `json:"stand_in_at" format:"date-time" extensions:"x-nullable"`
	Said      *Said      `json:"said" extensions:"x-nullable"`
	// Its bid in this deal: 0 for a pass, null until it has spoken.
	Bid       *int `json:"bid" example:"1" extensions:"x-nullable"`
	Doubled   bool `json:"doubled" example:"false"`
	CardsLeft int  `json:"cards_left" example:"24"`
	// How many more bombs it may play under the bomb limit; null for any number.
	BombsLeft *int         `json:"bombs_left" extensions:"x-nullable"`
	Played    []int        `json:"played" example:"3"`
	LastMove  *replay.Move `json:"last_move" extensions:"x-nullable"`
	// The cards that it holds, once it has shown them.
	Shown []int `json:"shown" example:"0,5,9" extensions:"x-nullable"`
	// In a rated game, its player's rating at the deal.
	Rating *int `json:"rating" example:"1623" extensions:"x-nullable"`
	// What a rated game did to that rating, once it is played out.
	RatingChange *int `json:"rating_change" example:"-12" extensions:"x-nullable"`
}

// You is what only the caller knows.
type You struct {
	Seat int    `json:"seat" example:"2"`
	Hand []int  `json:"hand" example:"0,5,9"`
	Text string `json:"text" example:"334"`
	// The card counter: for each of the 15 ranks from 3 up, how many cards are neither in this hand nor played.
	Unseen []int `json:"unseen"`
}

// Series is the running score of a game and those that it is a rematch of. It begins again when a seat is given up.
type Series struct {
	// How many of its games have finished, this one included.
	Games int `json:"games" example:"2"`
	// Their sum, in seat order.
	Scores []int `json:"scores" example:"6,-3,-3"`
}

// Created is a new game as a spectator sees it, with the only copy of its tokens.
type Created struct {
	View
	// One for each seat; null for a bot or an open seat. They are never shown again.
	Tokens []*string `json:"tokens" extensions:"x-nullable-items"`
}

// Joined is a seat that was just taken, with the only copy of its token.
type Joined struct {
	Seat int `json:"seat" example:"1"`
	// For a player who had the seat already, it is the bearer token that they sent, if any.
	Token string `json:"token" example:"7KQJ4M2XWB5RT3ZD6NHF2PVACE"`
}
