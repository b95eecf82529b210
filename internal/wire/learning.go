package wire

import (
	"time"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// ReviewProgress is how far a review has come.
type ReviewProgress struct {
	// The moves that this server has graded so far. It equals total once the review is stored.
	Done int `json:"done" example:"12"`
	// The moves of the game.
	Total int `json:"total" example:"41"`
}

// NewTry is a move to grade in place of one that was made.
type NewTry struct {
	// The seq of the move to replace.
	Seq *int `json:"seq" minimum:"0" example:"14"`
	// A move of the seat whose turn it was.
	Move *NewMove `json:"move"`
}

// Check refuses a try whose fields are missing or do not go together.
func (t *NewTry) Check() error {
	switch {
	case t.Seq == nil:
		return Missing("seq")
	case t.Move == nil:
		return Missing("move")
	case t.Move.Seq != nil && *t.Move.Seq != *t.Seq:
		return problem.New(problem.BadRequest, "try_of_another_seq", "seq", *t.Seq, "given", *t.Move.Seq).At("seq")
	}
	return t.Move.Check()
}

// PlayerAccuracy is what the stored reviews say of a player's latest games.
type PlayerAccuracy struct {
	// The reviewed games in which the player had a choice, oldest first.
	Games []GameAccuracy `json:"games"`
	// The mean accuracy of those as the landlord; null if there are none.
	Landlord *float64 `json:"landlord" minimum:"0" maximum:"100" example:"81.5" extensions:"x-nullable"`
	// The mean accuracy of those as a farmer; null if there are none.
	Farmer *float64 `json:"farmer" minimum:"0" maximum:"100" example:"76.2" extensions:"x-nullable"`
	// The reasons of the player's faults in those games, commonest first.
	Reasons []ReasonCount `json:"reasons"`
	// The ids of the games that have no review of the present version yet, oldest first.
	Unreviewed []string `json:"unreviewed"`
}

// GameAccuracy is a player's accuracy in one game.
type GameAccuracy struct {
	GameID     string    `json:"game_id"`
	FinishedAt time.Time `json:"finished_at" format:"date-time"`
	Rules      string    `json:"rules" enums:"two-deck,one-deck"`
	Role       string    `json:"role" enums:"landlord,farmer"`
	Accuracy   float64   `json:"accuracy" minimum:"0" maximum:"100" example:"87.5"`
}

// ReasonCount is how many faults had one reason.
type ReasonCount struct {
	Code  FaultCode `json:"code"`
	Count int       `json:"count" example:"3"`
}
