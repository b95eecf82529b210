package replay

import (
	"cmp"
	"errors"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/phrase"
)

// ErrBadRecord matches every [Fault] under [errors.Is].
var ErrBadRecord = errors.New("bad record")

// Fault is the first thing that is wrong with a record.
type Fault struct {
	// Line is the line at fault, counted from 1, or 0 if no line was read or
	// none is to blame.
	Line int
	// Field is the record's part at fault, by its JSON name, such as "deal". It
	// is empty for text that could not be read as any part.
	Field string
	// Seq is the move at fault, or nil.
	Seq *int
	// Cause is what is wrong, in English, and Why the same as a reason and params.
	Cause string
	Why   *engine.Refusal
}

func (f *Fault) Error() string { return f.placed(phrase.Of(errors.New(f.Cause))).Error() }

// Refusal returns Why, with the field, the move and the line at fault.
func (f *Fault) Refusal() *engine.Refusal {
	return f.placed(cmp.Or(f.Why, phrase.Of(errors.New(f.Cause)))).At(f.Field)
}

func (f *Fault) placed(why *engine.Refusal) *engine.Refusal {
	if f.Seq != nil {
		why = why.Within("in_move", "seq", *f.Seq)
	} else if f.Field != "" {
		why = why.Within("in_part", "part", f.Field)
	}
	if f.Line > 0 {
		return why.Within("on_line", "line", f.Line)
	}
	return why
}

// Unwrap returns [ErrBadRecord].
func (f *Fault) Unwrap() error { return ErrBadRecord }

// refuse is a cause that has yet to be blamed on a part of the record.
func refuse(reason phrase.Reason, params ...any) *engine.Refusal {
	return phrase.Refuse(nil, reason, params...)
}

func blame(field string, cause error) error {
	return &Fault{Field: field, Cause: cause.Error(), Why: phrase.Of(cause)}
}

func fault(field string, reason phrase.Reason, params ...any) error {
	return blame(field, refuse(reason, params...))
}

func blameMove(seq int, cause error) error {
	return &Fault{Field: "moves", Seq: &seq, Cause: cause.Error(), Why: phrase.Of(cause)}
}

// inWords quotes the move as it was written.
func inWords(written string, cause error) error {
	return phrase.Of(cause).Within("in_words", "written", written)
}

// onLine blames a line for a fault that has none yet.
func onLine(line int, err error) error {
	if found, ok := errors.AsType[*Fault](err); ok && found.Line == 0 {
		found.Line = line
	}
	return err
}

// warning says on which line something was assumed.
func warning(line int, assumed *engine.Refusal) *engine.Refusal {
	if line == 0 {
		return assumed
	}
	return assumed.Within("on_line", "line", line)
}

func formatFault(format int) error {
	return fault("format", "unknown_format", "format", Format, "given", format)
}

func playParams(play *Play) map[string]any {
	if play == nil {
		return nil
	}
	return phrase.ParamsOf("text", play.Text, "kind", play.Kind, "type", play.Type, "rank", play.Rank, "chain", play.Chain, "size", play.Size)
}

func resultParams(result *Result) map[string]any {
	scores := result.Scores[:min(len(result.Scores), 2*engine.MaxSeats)]
	return phrase.ParamsOf("reason", result.Reason, "winner", valueOr(result.Winner, "none"), "scores", scores, "spring", result.Spring)
}
