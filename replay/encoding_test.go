package replay_test

import (
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/doudizhu/doudizhu/replay"
)

func TestAStatedEncodingWins(t *testing.T) {
	readAs := func(charset, name string) (replay.Reading, error) {
		return must(replay.EncodingNamed(charset)).Read([]byte("Bid: 1\nName 0: " + name + shortGame))
	}
	for _, test := range [][3]string{
		{"windows-1252", "M\xfcller", "Müller"}, {"Latin1", "é", "Ã©"}, {"UTF-8", "\uFFFD", "\uFFFD"},
		{"big5", must(traditionalchinese.Big5.NewEncoder().String("小李")), "小李"}, {"gb2312", "\xb5\xd8", "地"},
	} {
		reading := must(readAs(test[0], test[1]))
		assert.Equal(t, test[2], *reading.Record.Seats[0].Name)
		assert.Empty(t, reading.Warnings)
	}
	assert.Equal(t, []string{`line 2: the text is not UTF-8, and was taken as GBK, in which this line is "Name 0: M黮ler"; ` +
		"if that is wrong, state its encoding or save it as UTF-8"}, warningsOf(must(readAs("", "M\xfcller"))))
	for _, charset := range []string{"utf-8", "gbk"} {
		_, err := readAs(charset, "Jos\xe9")
		assert.EqualError(t, err, `line 2: the text is not in "`+charset+`", its stated encoding`)
	}
	_, err := replay.EncodingNamed("ansi")
	assert.ErrorContains(t, err, `"ansi" is not an encoding`)
}

func TestJSONJoinedWithoutLineEnds(t *testing.T) {
	forms := everyForm(t)
	compact, pretty := edited(t, forms[0], "easy", `}{\"}{`), edited(t, forms[1], "easy", `}{\"}{`)
	outcomes := readAll(t, iotest.HalfReader(strings.NewReader(compact+compact+" \uFEFF"+pretty+pretty+compact)))
	lines := strings.Count(pretty, "\n")
	require.Len(t, outcomes, 5)
	for i, line := range []int{1, 1, 1, 1 + lines, 1 + 2*lines} {
		assert.Equal(t, outcome{line: line, record: parse(t, compact)}, outcomes[i])
	}
	many := replay.MaxRecordBytes/len(compact) + 2
	assert.Len(t, readAll(t, strings.NewReader(strings.Repeat(compact, many))), many, "a line may be longer than a record")
}
