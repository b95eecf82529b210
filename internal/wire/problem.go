package wire

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

// Problem is an error, as RFC 9457 lays it out.
type Problem struct {
	Type   string `json:"type" example:"about:blank"`
	Title  string `json:"title" example:"Unprocessable Entity"`
	Status int    `json:"status" example:"422"`
	// What went wrong, for a program. It never changes meaning.
	Code problem.Code `json:"code"`
	// A finer code, as stable, which names the sentence in detail.
	Reason phrase.Reason `json:"reason" swaggertype:"string" example:"rank_too_low"`
	// The values in that sentence, by name.
	Params map[string]any `json:"params"`
	// The field, parameter or header at fault, if one is.
	Field string `json:"field,omitzero" example:"cards" validate:"optional"`
	// What went wrong, for a person, in the language of Accept-Language.
	Detail string `json:"detail" example:"99 does not beat JJ"`
	// With ambiguous_play: the readings to choose from.
	Readings []replay.Play `json:"readings,omitempty" validate:"optional"`
}

// ProblemOf writes a refusal.
func ProblemOf(refusal *problem.Error, language phrase.Language) Problem {
	status, why := refusal.Code.Status(), refusal.Why
	readings, _ := errors.AsType[engine.Ambiguity](why)
	return Problem{"about:blank", http.StatusText(status), status, refusal.Code, why.Reason, why.Params, why.Field, why.In(language), PlaysOf(readings)}
}

// libraryKinds gives each kind of the library's errors its code, and the field of
// a move that is at fault unless the error names another.
var libraryKinds = []struct {
	kind  error
	code  problem.Code
	field string
}{
	{replay.ErrBadRecord, problem.BadRecord, ""},
	{engine.ErrBadSetup, problem.BadRequest, ""},
	{engine.ErrBadMove, problem.BadRequest, "action"},
	{engine.ErrBadCards, problem.BadCards, "cards"},
	{engine.ErrNotInHand, problem.NotInHand, "cards"},
	{engine.ErrNotAPlay, problem.NotAPlay, "cards"},
	{engine.ErrAmbiguousPlay, problem.AmbiguousPlay, "as"},
	{engine.ErrDoesNotBeat, problem.DoesNotBeat, "cards"},
	{engine.ErrMustLead, problem.MustLead, "action"},
	{engine.ErrBadBid, problem.BadBid, "bid"},
	{engine.ErrBombLimit, problem.BombLimit, "cards"},
	{engine.ErrWrongPhase, problem.WrongPhase, "action"},
	{engine.ErrNotYourTurn, problem.NotYourTurn, ""},
	{engine.ErrGameOver, problem.GameOver, ""},
}

// RefusalOf is [problem.From] for the errors of engine and replay too.
func RefusalOf(err error) *problem.Error {
	for _, known := range libraryKinds {
		if errors.Is(err, known.kind) && !problem.HasCode(err) {
			why := phrase.Of(err)
			return &problem.Error{Code: known.code, Why: why.At(cmp.Or(why.Field, known.field))}
		}
	}
	return problem.From(err)
}

// Missing refuses a request that lacks a field.
func Missing(field string) error { return problem.New(problem.BadRequest, "missing", "field", field) }

// InField says which field a refusal is about.
func InField(field string, err error) error {
	if err == nil {
		return nil
	}
	return phrase.Of(err).InField(field)
}
