package wire

import (
	"fmt"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// maxAttemptMoves is more turns than any puzzle has cards.
const maxAttemptMoves = 64

// Puzzle is an ending with every hand open, under a game's default rules. The first hand leads, and can make its side win.
type Puzzle struct {
	// It follows from the position, so it is the same on every server.
	ID    string `json:"id" example:"nbswy3dpeb3w64tmmqqq"`
	Rules string `json:"rules" enums:"two-deck,one-deck"`
	// The cards of each seat, in turn order, the player's first.
	Hands [][]int `json:"hands"`
	// The landlord, as an index into hands. The others are a team.
	Landlord  int `json:"landlord" example:"0"`
	Rating    int `json:"rating" example:"1460"`
	Deviation int `json:"deviation" example:"120"`
	// What is true of the solution. docs/puzzles.md lists them.
	Themes []string `json:"themes" example:"landlord,split"`
	// The first attempts that its rating rests on, and how many of them solved it.
	Attempts int `json:"attempts" example:"31"`
	Solved   int `json:"solved" example:"17"`
	// The caller's; null until one has ended.
	FirstAttempt *FirstAttempt `json:"first_attempt" extensions:"x-nullable"`
}

// FirstAttempt is how a player's one rated attempt at a puzzle ended.
type FirstAttempt struct {
	Solved bool `json:"solved"`
	// Of the player's puzzle rating.
	Change  int       `json:"change" example:"-12"`
	TriedAt time.Time `json:"tried_at" format:"date-time"`
}

// FirstAttemptOf writes a row. nil gives nil.
func FirstAttemptOf(row *models.PuzzleAttempt) *FirstAttempt {
	if row == nil {
		return nil
	}
	return &FirstAttempt{Solved: row.Solved, Change: row.Change, TriedAt: store.Time(row.TriedAt)}
}

// PuzzleRatingOf writes a player's puzzle rating as it is now.
func PuzzleRatingOf(row models.PuzzleRating, now time.Time) Rating {
	return RatingOf(store.PuzzleStandingOf(row), now)
}

type NewAttempt struct {
	// All the player's moves so far, passes too, without the other seats'. Their seq is ignored.
	Moves []NewMove `json:"moves" maxItems:"64"`
	// Whether to answer with the solution. An attempt that is not solved has then failed.
	ShowSolution bool `json:"show_solution" example:"false" validate:"optional"`
}

// Check refuses what is wrong with the moves in any puzzle.
func (a *NewAttempt) Check() error {
	switch {
	case a.Moves == nil && !a.ShowSolution:
		return Missing("moves")
	case len(a.Moves) > maxAttemptMoves:
		return problem.New(problem.BadRequest, "attempt_too_long", "most", maxAttemptMoves, "has", len(a.Moves)).At("moves")
	}
	for i := range a.Moves {
		if err := checkPuzzleMove(&a.Moves[i]); err != nil {
			return InField(fmt.Sprint("moves.", i), err)
		}
	}
	return nil
}

func checkPuzzleMove(move *NewMove) error {
	switch err := move.Check(); {
	case err != nil:
		return err
	case move.Action != engine.ActionPlay && move.Action != engine.ActionPass:
		return phrase.Refuse(engine.ErrWrongPhase, "wrong_phase", "action", move.Action, "phase", engine.PhasePlaying, "allowed", engine.ActionPlay)
	case move.Seat != nil && *move.Seat != 0:
		return problem.New(problem.BadRequest, "attempt_seat", "given", *move.Seat)
	}
	return move.Cards.Unreadable
}

// AttemptState is how an attempt stands.
type AttemptState string

// An attempt is solved once the player's side has gone out, and has failed once it can no longer win.
const (
	AttemptPlaying AttemptState = "playing"
	AttemptSolved  AttemptState = "solved"
	AttemptFailed  AttemptState = "failed"
)

type Attempt struct {
	State AttemptState `json:"state"`
	// The other seats' best moves after the player's last, or after the wrong one, passes too. Seats are indices into hands.
	Replies []replay.Move `json:"replies"`
	// The index into moves of the one that loses, if one does. Those after it were not played.
	WrongMove *int `json:"wrong_move" extensions:"x-nullable"`
	// With show_solution, every seat's moves from the start: the attempt as far as it was right, and then best play.
	Solution []replay.Move `json:"solution" extensions:"x-nullable"`
	// Whether this request ended the player's first attempt, and so changed ratings.
	Rated bool `json:"rated"`
	// Null until one has ended, and without a player's token.
	FirstAttempt *FirstAttempt `json:"first_attempt" extensions:"x-nullable"`
	// The player's puzzle rating now; null without a player's token.
	PlayerRating *Rating `json:"player_rating" extensions:"x-nullable"`
}
