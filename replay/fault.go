package replay

import (
	"errors"
	"fmt"

	"github.com/doudizhu/doudizhu/engine"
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
	Seq   *int
	Cause string
}

func (f *Fault) Error() string {
	text := f.Cause
	if f.Seq != nil {
		text = fmt.Sprintf("move %d: %s", *f.Seq, text)
	} else if f.Field != "" {
		text = f.Field + ": " + text
	}
	if f.Line > 0 {
		return fmt.Sprintf("line %d: %s", f.Line, text)
	}
	return text
}

// Unwrap returns [ErrBadRecord].
func (f *Fault) Unwrap() error { return ErrBadRecord }

func fault(field, format string, args ...any) error {
	return &Fault{Field: field, Cause: fmt.Sprintf(format, args...)}
}

func moveFault(seq int, format string, args ...any) error {
	return &Fault{Field: "moves", Seq: &seq, Cause: fmt.Sprintf(format, args...)}
}

// onLine blames a line for a fault that has none yet.
func onLine(line int, err error) error {
	if found, ok := errors.AsType[*Fault](err); ok && found.Line == 0 {
		found.Line = line
	}
	return err
}

func formatFault(format int) error {
	return fault("format", "this version reads format %d, not %d", Format, format)
}

func describePlay(play *Play) string {
	if play == nil {
		return "no play"
	}
	return fmt.Sprintf("%.40s (%.20s: type %d, rank %d, chain %d, size %d)",
		play.Text, play.Kind, play.Type, play.Rank, play.Chain, play.Size)
}

func describeResult(result *Result) string {
	winner := engine.Side("none")
	if result.Winner != nil {
		winner = *result.Winner
	}
	scores := result.Scores[:min(len(result.Scores), 2*engine.MaxSeats)]
	return fmt.Sprintf("%.20s (winner %.20s, scores %v, spring %t)", result.Reason, winner, scores, result.Spring)
}
