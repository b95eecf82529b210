// Package problem gives every refusal a stable code. Its text is for the caller
// to read, so it never holds a secret.
package problem

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/doudizhu/doudizhu/internal/phrase"
)

// Code is a kind of refusal, as the API names it.
type Code string

// The codes of the HTTP contract.
const (
	BadRequest       Code = "bad_request"
	Unauthorized     Code = "unauthorized"
	Forbidden        Code = "forbidden"
	HintsOff         Code = "hints_off"
	BoardInPlay      Code = "board_in_play"
	NotFound         Code = "not_found"
	MethodNotAllowed Code = "method_not_allowed"
	TooLarge         Code = "too_large"
	StaleMove        Code = "stale_move"
	GameOver         Code = "game_over"
	NotYourTurn      Code = "not_your_turn"
	GameNotFinished  Code = "game_not_finished"
	TableFull        Code = "table_full"
	NameTaken        Code = "name_taken"
	AlreadyMatched   Code = "already_matched"
	WrongState       Code = "wrong_state"
	TournamentFull   Code = "tournament_full"
	BadCards         Code = "bad_cards"
	NotInHand        Code = "not_in_hand"
	NotAPlay         Code = "not_a_play"
	AmbiguousPlay    Code = "ambiguous_play"
	DoesNotBeat      Code = "does_not_beat"
	MustLead         Code = "must_lead"
	BadBid           Code = "bad_bid"
	BombLimit        Code = "bomb_limit"
	WrongPhase       Code = "wrong_phase"
	BadRecord        Code = "bad_record"
	KeyReused        Code = "key_reused"
	NoNetwork        Code = "no_network"
	RateLimited      Code = "rate_limited"
	Unavailable      Code = "unavailable"
	Internal         Code = "internal"
)

// Error makes a code the kind of a refusal, for [errors.As] to find.
func (c Code) Error() string { return string(c) }

// New returns a refusal whose sentence says what to do.
func New(code Code, reason phrase.Reason, params ...any) *phrase.Refusal {
	return phrase.Refuse(code, reason, params...)
}

// Error is a refusal with all that its answer needs.
type Error struct {
	Code Code
	Why  *phrase.Refusal
	// Cause, if any, is for the log and not for the caller.
	Cause error
	// RetryAfter is how long a caller that is refused for now should wait.
	RetryAfter time.Duration
}

func (e *Error) Error() string {
	if e.Cause != nil {
		return e.Why.Error() + ": " + e.Cause.Error()
	}
	return e.Why.Error()
}

func (e *Error) Unwrap() error { return e.Cause }

// Failed returns a refusal whose cause is kept from the caller.
func Failed(code Code, reason phrase.Reason, cause error) *Error {
	return &Error{Code: code, Why: New(code, reason), Cause: cause}
}

// From returns the refusal that err is. An error that nobody meant for the
// caller becomes [Internal], with its text kept out of the sentence.
func From(err error) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	if code, ok := errors.AsType[Code](err); ok {
		return &Error{Code: code, Why: phrase.Of(err)}
	}
	return Failed(Internal, "server_failed", err)
}

// HasCode reports whether err was made as a refusal.
func HasCode(err error) bool { return errors.As(err, new(*Error)) || errors.As(err, new(Code)) }

// Is reports whether err is a refusal with the given code.
func Is(err error, code Code) bool { return err != nil && From(err).Code == code }

var codesByStatus = map[int][]Code{
	http.StatusBadRequest:            {BadRequest},
	http.StatusUnauthorized:          {Unauthorized},
	http.StatusForbidden:             {Forbidden, HintsOff, BoardInPlay},
	http.StatusNotFound:              {NotFound},
	http.StatusMethodNotAllowed:      {MethodNotAllowed},
	http.StatusConflict:              {StaleMove, GameOver, NotYourTurn, GameNotFinished, TableFull, NameTaken, AlreadyMatched, WrongState, TournamentFull},
	http.StatusRequestEntityTooLarge: {TooLarge},
	http.StatusUnprocessableEntity: {
		BadCards, NotInHand, NotAPlay, AmbiguousPlay, DoesNotBeat, MustLead, BadBid, BombLimit, WrongPhase, BadRecord, KeyReused, NoNetwork,
	},
	http.StatusTooManyRequests:     {RateLimited},
	http.StatusInternalServerError: {Internal},
	http.StatusServiceUnavailable:  {Unavailable},
}

// Status returns the HTTP status that the contract gives the code.
func (c Code) Status() int {
	for status, codes := range codesByStatus {
		if slices.Contains(codes, c) {
			return status
		}
	}
	return http.StatusInternalServerError
}
