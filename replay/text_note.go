package replay

import (
	"strings"
	"time"
)

// byUnknown stands in a note for a move that has a time but no By.
// It has no type, or swag would list it among the API's values of By.
const byUnknown = "unknown"

// readNote reads what [Move.note] writes.
func (m *draftMove) readNote(note string, clock time.Time) error {
	inner, closed := strings.CutSuffix(note[1:], "}")
	words, by := strings.Fields(strings.ToLower(inner)), ByPlayer
	if len(words) > 0 && words[0][0] >= 'a' {
		by, words = By(words[0]), words[1:]
	}
	if !closed || len(words) > 1 {
		return refuse("not_a_note", "given", note)
	}
	if by != byUnknown {
		m.By = &by
	}
	if len(words) == 0 {
		return nil
	}
	if words[0][0] != '+' {
		moment, err := readTime(words[0])
		m.At = &moment
		return err
	}
	wait, err := time.ParseDuration(words[0])
	switch {
	case err != nil:
		return refuse("not_a_wait", "given", words[0])
	case clock.IsZero():
		return refuse("wait_without_start")
	}
	m.At = new(clock.Add(wait))
	return nil
}

// clock is the time from which the next move's wait is counted.
func (d *draft) clock() time.Time {
	if d.lastAt.IsZero() {
		return d.CreatedAt
	}
	return d.lastAt
}
