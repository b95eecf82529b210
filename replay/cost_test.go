package replay_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/replay"
)

// largeNonsense returns inputs of nearly the largest size, each aimed at one part of the readers.
func largeNonsense() map[string]string {
	fill := func(before, repeated, after string) string {
		return before + strings.Repeat(repeated, 500_000/len(repeated)) + after
	}
	return map[string]string{
		"a long key":           fill("", "x", ": 1"),
		"a long PGN key":       fill("[", "x", ` "1"]`),
		"a long value":         fill("Name 0: ", "x", ""),
		"a long PGN value":     fill(`[Name0 "`, "x", `"]`),
		"a long hand":          fill("Hand 0: ", "3", ""),
		"long options":         fill("Options: ", "a=b ", ""),
		"a long move":          fill("Bid: 1\n", "3 ", ""),
		"a long word":          fill("Bid: 1\n", "3", ""),
		"semicolons":           fill("Bid: 1\n", ";", ""),
		"lines of semicolons":  fill("Bid: 1\n", ";\n", ""),
		"lines of moves":       fill("Bid: 1\n", "3\n", ""),
		"lines of headers":     fill("", "a: 1\n", ""),
		"lines of long keys":   fill("", strings.Repeat("x", 500)+": 1\n", ""),
		"blank lines":          fill("", "\n", ""),
		"one line":             fill("", "3", ";3;3;3;0,3"),
		"one line's long move": fill("3;3;3;3;0,", "3", ""),
		"one line's fields":    fill("", "3;", ""),
		"lines in JSON":        fill("{\n", "x\n", ""),
		"headers in JSON":      fill("{\n", "\"x\": 1,\n", ""),
		"a long line in JSON":  fill("{\n", "x", ": 1"),
		"cards in JSON":        fill(`{"deal": {"kitty": [`, `"3",`, `"3"]}}`),
		"hands in JSON":        fill(`{"deal": {"hands": [`, `"",`, `""]}}`),
		"entries in a log":     fill(`{"log": [`, `{"output":{}},`, `{}]}`),
		"hands in a log":       fill(`{"log": [{"output": {"display": {"allocation": [`, `[],`, `[]]}}}]}`),
		"GBK":                  fill("", "\xb5\xd8", ": 1"),
	}
}

func TestTextIsLimitedBesidesItsCommentsAndBlankLines(t *testing.T) {
	isTooLarge := func(text string) bool {
		_, err := replay.Parse([]byte(text))
		require.ErrorIs(t, err, replay.ErrBadRecord)
		return phrase.Of(err).Reason == "text_too_large"
	}
	const header, mostBytes, mostLines = "Bid: 1", 64 << 10, 2000
	for about, fill := range map[string]func(over int) string{
		"bytes": func(over int) string { return header + "\n" + strings.Repeat("3", mostBytes-len(header)+over) },
		"lines": func(over int) string { return header + strings.Repeat("\n3", mostLines-1+over) },
	} {
		assert.False(t, isTooLarge(fill(0)), about)
		assert.False(t, isTooLarge(fill(0)+strings.Repeat("\n\n# a comment", 10_000)), about)
		assert.True(t, isTooLarge(fill(1)), about)
	}
}

func BenchmarkRefusal(b *testing.B) {
	inputs := largeNonsense()
	for _, about := range slices.Sorted(maps.Keys(inputs)) {
		b.Run(about, func(b *testing.B) {
			for b.Loop() {
				if _, err := replay.Parse([]byte(inputs[about])); err == nil {
					b.Fatal("it was read")
				}
			}
		})
	}
}
