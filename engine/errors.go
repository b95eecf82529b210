package engine

import (
	"errors"

	"github.com/doudizhu/doudizhu/internal/phrase"
)

// The kinds of refusal. Match them with [errors.Is].
var (
	// ErrBadSetup is an unknown game, an option that does not fit it, or a seed
	// or deal that no game can start from.
	ErrBadSetup = errors.New("bad setup")
	// ErrBadCards is cards that cannot be read, do not exist or are repeated.
	ErrBadCards = errors.New("bad cards")
	// ErrBadMove is an unknown action, or a move with parts of another action.
	ErrBadMove = errors.New("bad move")
	// ErrNotInHand is cards that exist but that the seat does not hold.
	ErrNotInHand = errors.New("not in hand")
	// ErrNotAPlay is cards that form no play.
	ErrNotAPlay = errors.New("not a play")
	// ErrAmbiguousPlay is cards with several legal readings, of which none was named.
	ErrAmbiguousPlay = errors.New("ambiguous play")
	// ErrDoesNotBeat is a play that does not beat the one on the table.
	ErrDoesNotBeat = errors.New("does not beat")
	// ErrMustLead is a pass by the seat that leads.
	ErrMustLead = errors.New("must lead")
	// ErrBadBid is a bid out of range or not above the highest so far.
	ErrBadBid = errors.New("bad bid")
	// ErrBombLimit is a bomb from a farmer who has used up their allowance.
	ErrBombLimit = errors.New("bomb limit")
	// ErrWrongPhase is an action that belongs to another phase, or a show that is not allowed now.
	ErrWrongPhase = errors.New("wrong phase")
	// ErrNotYourTurn is a move by a seat whose turn it is not.
	ErrNotYourTurn = errors.New("not your turn")
	// ErrGameOver is a move in a finished game.
	ErrGameOver = errors.New("game over")
)

// Refusal is every error of this package; get it with [errors.As]. Its text is an
// English sentence for a player. Its Reason is a stable name for that sentence,
// such as "chain_too_short", its Params are the values in it, by name, and its
// Field is the part of a setup at fault, if one is.
type Refusal = phrase.Refusal

var refuse = phrase.Refuse
