package phrase

import (
	"errors"
	"maps"
	"slices"
)

// Refusal is a phrase as an error. Package engine exports it.
type Refusal struct {
	Phrase
	// Field is the part of the input at fault, or "".
	Field string

	kind error
	// frames say where the fault lies, as "line 7: " does, the innermost first.
	frames []Phrase
}

// Refuse returns a refusal that matches kind, which may be nil, under [errors.Is].
// A param called field is its Field too.
func Refuse(kind error, reason Reason, params ...any) *Refusal {
	refusal := &Refusal{Phrase: New(reason, params...), kind: kind}
	refusal.Field, _ = refusal.Params["field"].(string)
	return refusal
}

// Of returns the refusal in err. Any other error keeps its own words.
func Of(err error) *Refusal {
	if refuser, ok := errors.AsType[interface {
		error
		Refusal() *Refusal
	}](err); ok {
		return refuser.Refusal()
	}
	return &Refusal{Phrase: Phrase{"verbatim", map[string]any{"text": err.Error()}}, kind: err}
}

// At returns the same refusal, blamed on a field.
func (r Refusal) At(field string) *Refusal {
	r.Field = field
	return &r
}

// Within returns the same refusal in a frame, whose sentence has it as its cause.
// The frame's params join its own.
func (r Refusal) Within(frame Reason, params ...any) *Refusal {
	outer := New(frame, params...)
	joined := maps.Clone(outer.Params)
	maps.Copy(joined, r.Params)
	r.Params, r.frames = joined, append(slices.Clip(r.frames), outer)
	return &r
}

// InField is [Refusal.At], and names the field in the sentence too.
func (r Refusal) InField(field string) *Refusal {
	return r.Within("in_field", "field", field).At(field)
}

// In returns the sentence in its frames.
func (r *Refusal) In(language Language) string {
	text := r.Phrase.In(language)
	for _, frame := range r.frames {
		frame.Params = maps.Clone(frame.Params)
		frame.Params["cause"] = text
		text = frame.In(language)
	}
	return text
}

func (r *Refusal) Error() string { return r.In(English) }
func (r *Refusal) Unwrap() error { return r.kind }

// Refusal returns r, for [Of] to find.
func (r *Refusal) Refusal() *Refusal { return r }
