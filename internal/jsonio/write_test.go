package jsonio_test

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/replay"
)

// The release wrote with encoding/json, and stored hashes of what it wrote.
func TestRecordsAreWrittenAsTheReleaseWroteThem(t *testing.T) {
	file, err := os.Open("../../testdata/release-1/records.jsonl")
	require.NoError(t, err)
	defer file.Close()
	written := 0
	for chunk, err := range replay.Split(file) {
		require.NoError(t, err)
		record, err := chunk.Parse()
		require.NoError(t, err)
		for _, name := range []string{"Ann", "张 伟", `<b a="1">&\`, "\u2028\u2029\u007f\u00ad", "😀"} {
			record.Seats[0].Name, record.CreatedAt, record.Deal.Kitty = &name, time.Time{}, nil
			want, err := json.Marshal(record)
			require.NoError(t, err)
			assert.Equal(t, string(want)+"\n", string(jsonio.Line(record)))
			written++
		}
	}
	assert.Positive(t, written)
}
