// Package problem gives every refusal a stable code. Its text is for the caller
// to read, so it never holds a secret.
package problem

import (
	"errors"
	"fmt"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/replay"
)

// Code is a kind of refusal, as the API names it.
type Code string

// The codes of the HTTP contract.
const (
	BadRequest       Code = "bad_request"
	Unauthorized     Code = "unauthorized"
	Forbidden        Code = "forbidden"
	HintsOff         Code = "hints_off"
	NotFound         Code = "not_found"
	MethodNotAllowed Code = "method_not_allowed"
	TooLarge         Code = "too_large"
	StaleMove        Code = "stale_move"
	GameOver         Code = "game_over"
	NotYourTurn      Code = "not_your_turn"
	GameNotFinished  Code = "game_not_finished"
	TableFull        Code = "table_full"
	BadCards         Code = "bad_cards"
	NotInHand        Code = "not_in_hand"
	NotAPlay         Code = "not_a_play"
	DoesNotBeat      Code = "does_not_beat"
	MustLead         Code = "must_lead"
	BadBid           Code = "bad_bid"
	BombLimit        Code = "bomb_limit"
	WrongPhase       Code = "wrong_phase"
	BadRecord        Code = "bad_record"
	KeyReused        Code = "key_reused"
	RateLimited      Code = "rate_limited"
	Unavailable      Code = "unavailable"
	Internal         Code = "internal"
)

// Error is a refusal. Cause, if any, is for the log and not for the caller.
type Error struct {
	Code   Code
	Detail string
	Cause  error
	// RetryAfter is how long a caller that is refused for now should wait.
	RetryAfter time.Duration
}

func (e *Error) Error() string {
	if e.Cause != nil {
		return e.Detail + ": " + e.Cause.Error()
	}
	return e.Detail
}

func (e *Error) Unwrap() error { return e.Cause }

// New returns a refusal whose detail says what to do.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Damaged is the refusal for a stored game that does not replay.
func Damaged(cause error) error {
	return &Error{Code: Internal, Detail: "this game is damaged in the database, and does not replay", Cause: cause}
}

var libraryCodes = []struct {
	kind error
	code Code
}{
	{replay.ErrBadRecord, BadRecord},
	{engine.ErrBadSetup, BadRequest},
	{engine.ErrBadMove, BadRequest},
	{engine.ErrBadCards, BadCards},
	{engine.ErrNotInHand, NotInHand},
	{engine.ErrNotAPlay, NotAPlay},
	{engine.ErrDoesNotBeat, DoesNotBeat},
	{engine.ErrMustLead, MustLead},
	{engine.ErrBadBid, BadBid},
	{engine.ErrBombLimit, BombLimit},
	{engine.ErrWrongPhase, WrongPhase},
	{engine.ErrNotYourTurn, NotYourTurn},
	{engine.ErrGameOver, GameOver},
}

// From returns the refusal that err is. An error that nobody meant for the
// caller becomes [Internal], with its text kept out of the detail.
func From(err error) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	for _, known := range libraryCodes {
		if errors.Is(err, known.kind) {
			return &Error{Code: known.code, Detail: err.Error()}
		}
	}
	return &Error{Code: Internal, Detail: "the server failed; its log has the cause", Cause: err}
}

// Is reports whether err is a refusal with the given code.
func Is(err error, code Code) bool { return err != nil && From(err).Code == code }
