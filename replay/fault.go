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
	// Field is the record's part at fault, by its JSON name, such as "deal".
	Field string
	// Seq is the move at fault, or nil.
	Seq   *int
	Cause string
}

func (f *Fault) Error() string {
	if f.Seq != nil {
		return fmt.Sprintf("move %d: %s", *f.Seq, f.Cause)
	}
	return f.Field + ": " + f.Cause
}

// Unwrap returns [ErrBadRecord].
func (f *Fault) Unwrap() error { return ErrBadRecord }

func fault(field, format string, args ...any) error {
	return &Fault{Field: field, Cause: fmt.Sprintf(format, args...)}
}

func moveFault(seq int, format string, args ...any) error {
	return &Fault{Field: "moves", Seq: &seq, Cause: fmt.Sprintf(format, args...)}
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
