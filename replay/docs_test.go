package replay_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualsRecordsAreRead(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```(?:json|text)\n(.*?)```").FindAllStringSubmatch(string(must(os.ReadFile("../docs/records.md"))), -1)
	require.Len(t, blocks, 6)
	assert.Equal(t, blocks[1][1], parse(t, blocks[0][1]).Text())
	assert.Equal(t, parse(t, typedGame()).Moves, parse(t, blocks[2][1]).Moves)
	_, want := fromTheLandlord(parse(t, typedGame()))
	_, plays := fromTheLandlord(parse(t, blocks[3][1]))
	assert.Equal(t, want, plays)
	assert.Equal(t, wildGame(), blocks[4][1])
	assert.Equal(t, parse(t, shortGame), parse(t, blocks[5][1]))
}
