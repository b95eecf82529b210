package outside

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/doudizhu/doudizhu/engine"
)

// FaultKind is how a program failed.
type FaultKind string

// The kinds of fault.
const (
	Crash         FaultKind = "crash"
	TimeOut       FaultKind = "time_out"
	TooMuchOutput FaultKind = "too_much_output"
	NotJSON       FaultKind = "not_json"
	IllegalMove   FaultKind = "illegal_move"
)

// Fault is a turn that a program failed. Its texts are cut short, and safe to print.
type Fault struct {
	Kind   FaultKind `json:"kind"`
	Detail string    `json:"detail"`
	Seat   int       `json:"seat"`
	// Seq is the number of moves before this turn.
	Seq     int    `json:"seq"`
	Hand    string `json:"hand"`
	Request string `json:"request"`
	Output  string `json:"output"`
	// LastWords is the end of what the process wrote to standard error.
	LastWords string `json:"last_words"`
	// Instead is the move that was made for it.
	Instead string `json:"instead"`
}

// shownBytes is how much a fault keeps of a program's output, and of its last words.
const shownBytes = 500

func newFault(kind FaultKind, detail string, values ...any) *Fault {
	return &Fault{Kind: kind, Detail: fmt.Sprintf(detail, values...)}
}

// Words returns the kind as people write it.
func (k FaultKind) Words() string {
	return strings.NewReplacer("time_out", "time-out", "json", "JSON", "_", " ").Replace(string(k))
}

// String writes the fault on several lines, all but the first indented.
func (f *Fault) String() string {
	text := fmt.Sprintf("seat %d, move %d: %s: %s", f.Seat, f.Seq, f.Kind.Words(), f.Detail)
	for _, row := range [][2]string{{"hand", f.Hand}, {"request", f.Request}, {"output", f.Output}, {"last words", f.LastWords}, {"made instead", f.Instead}} {
		if row[1] != "" {
			text += fmt.Sprintf("\n    %-14s%s", row[0], strings.ReplaceAll(row[1], "\n", "\n"+strings.Repeat(" ", 18)))
		}
	}
	return text
}

// printable keeps a program's text from driving the terminal.
func printable(text []byte) string {
	return strings.TrimSpace(strings.Map(func(char rune) rune {
		switch {
		case char == '\r':
			return -1
		case char == '\n' || char == '\t' || unicode.IsGraphic(char):
			return char
		}
		return unicode.ReplacementChar
	}, string(text)))
}

func beginning(text []byte) string {
	if len(text) > shownBytes {
		return printable(text[:shownBytes]) + "…"
	}
	return printable(text)
}

// forfeit is what the judge of game 2 does for a seat that has faulted: it passes
// where it may, and else leads its lowest card.
func forfeit(view *engine.View) engine.Move {
	if view.Phase != engine.PhasePlaying || !view.ToBeat.Play.IsPass() {
		return view.MoveFor(engine.Play{})
	}
	move, _ := checkPlay(view, view.Hand.Indices()[:1]) // any single card may be led
	return move
}
