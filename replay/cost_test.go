package replay_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/replay"
)

// largeNonsense returns inputs of about a size, each aimed at one part of the readers.
func largeNonsense(size int) map[string]string {
	fill := func(before, repeated, after string) string {
		return before + strings.Repeat(repeated, size/len(repeated)) + after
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
		"joined JSON":          fill("", "{}", ""),
		"titles":               fill("", "x\n", ""),
		"names as labels":      fill("Name 0: Ann\nSeed: 1\n", "Ann ", ""),
		"colons":               fill("Seed: 1\n3 ", "地主 x:", ""),
		"spoken cards":         fill("Seed: 1\n", "顺子3-7 对", ""),
		"comment marks":        fill("Name 0: ", " #1", ""),
		"quotes":               fill("Name 0: ", `"\`, " #"),
		"settings":             fill("3;3;3;3;", "learn=0;", ""),
		"scores":               fill("3;3;3;3;0,3[", "1 ", "]"),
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

// BenchmarkRefusal has sizes on both sides of the limit of text. Where time is linear, the rate does not fall with size.
func BenchmarkRefusal(b *testing.B) {
	for _, size := range []int{4_000, 60_000, 500_000} {
		inputs := largeNonsense(size)
		for _, about := range slices.Sorted(maps.Keys(inputs)) {
			b.Run(fmt.Sprint(about, "/", size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					for chunk := range replay.Split(strings.NewReader(inputs[about])) {
						if _, err := chunk.Parse(); err == nil {
							b.Fatal("it was read")
						}
					}
				}
			})
		}
	}
}
