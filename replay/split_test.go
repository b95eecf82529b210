package replay_test

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/replay"
)

type outcome struct {
	line   int
	record *replay.Record
	fault  string
}

func readAll(t *testing.T, r io.Reader) (outcomes []outcome) {
	t.Helper()
	for chunk, err := range replay.Split(r) {
		require.NoError(t, err)
		read := outcome{line: chunk.Line}
		if read.record, err = chunk.Parse(); err != nil {
			require.ErrorIs(t, err, replay.ErrBadRecord)
			read.fault = err.Error()
		}
		outcomes = append(outcomes, read)
	}
	return outcomes
}

func TestSplitFindsEachFormAfterEachOther(t *testing.T) {
	var file string
	var want []outcome
	forms := everyForm(t)
	for _, first := range forms {
		for _, second := range forms {
			for _, text := range []string{first, second} {
				line := 1 + strings.Count(file, "\n")
				if text[0] == '#' {
					line++
				}
				want, file = append(want, outcome{line: line, record: parse(t, text)}), file+text+"\n"
			}
		}
	}
	for about, save := range savings {
		assert.Equal(t, want, readAll(t, iotest.HalfReader(strings.NewReader(save(file)))), about)
	}
}

func TestSplitGoesOnAfterABadRecord(t *testing.T) {
	forms := everyForm(t)
	compact, pretty, text, oneLine := forms[0], forms[1], forms[3], forms[5]
	huge := strings.Repeat("x", 2*replay.MaxRecordBytes+9)
	for _, bad := range [][2]string{
		{"junk", `line 3: "junk" starts no record`},
		{compact[:100], "line 3: the JSON is"},
		{`{"moves": [`, "line 3: the JSON is cut short"},
		{pretty[:strings.Index(pretty, `"seat"`)], "the JSON is cut short"},
		{edited(t, compact, `"easy"`, "\"\xff\""), "line 3: the text is not UTF-8"},
		{edited(t, text, "Kitty:", "Kitty: 3"), "line 23: deal: deal 1 of the seed has the kitty"},
		{text[:strings.Index(text, "[Seed")], "line 3: deal: one-deck needs 3 hands"},
		{oneLine[:100], "line 3: "},
		{huge, "line 3: a record has at most"},
		{`{"id": "` + huge + `"}`, "line 3: a record has at most"},
		{"[Format \"1\"]\n" + strings.Repeat(strings.Repeat(" ", 999)+"pass\n", 600), "line 3: a record has at most"},
	} {
		followers := []string{compact, text, oneLine}
		if len(bad[0]) > replay.MaxRecordBytes {
			followers = followers[:1]
		}
		for _, good := range followers {
			outcomes := readAll(t, strings.NewReader(oneLine+"\r\n\r\n"+bad[0]+"\r\n"+good))
			require.Len(t, outcomes, 3, bad[1])
			assert.Contains(t, outcomes[1].fault, bad[1])
			assert.Equal(t, outcome{line: 4 + strings.Count(bad[0], "\n"), record: parse(t, good)}, outcomes[2], bad[1])
		}
	}
}

func TestSplitReadsCRLFAcrossReads(t *testing.T) {
	outcomes := readAll(t, iotest.OneByteReader(strings.NewReader("a\r\n\r\nb\rc\n\nd")))
	var lines []int
	for _, read := range outcomes {
		lines = append(lines, read.line)
	}
	assert.Equal(t, []int{1, 3, 4, 6}, lines)
}

func TestSplitEndsWithTheReadersError(t *testing.T) {
	broken := errors.New("disk failed")
	var errs []error
	for _, err := range replay.Split(io.MultiReader(strings.NewReader(oneLineVectors()[0].Record+"\n"+typedGame()), iotest.ErrReader(broken))) {
		errs = append(errs, err)
	}
	assert.Equal(t, []error{nil, broken}, errs, "the text that may be cut short is held back")
}

type endless byte

func (e endless) Read(into []byte) (int, error) {
	for i := range into {
		into[i] = byte(e)
	}
	return len(into), nil
}

func TestSplitDoesNotKeepAnEndlessLine(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	outcomes := readAll(t, io.LimitReader(endless('3'), 16<<20))
	runtime.ReadMemStats(&after)
	assert.Equal(t, []outcome{{line: 1, fault: "line 1: a record has at most 524288 bytes"}}, outcomes)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(12<<20))
}
