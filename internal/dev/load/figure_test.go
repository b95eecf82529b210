package load_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/load"
)

func TestTableShowsBaselines(t *testing.T) {
	var out strings.Builder
	section := load.Section{Title: "Moves", Figures: []load.Figure{
		{Name: "rate", Value: 12345.6, Baseline: new(50000.0), Ratio: new(0.246912)},
		{Name: "p99", Value: 9.876},
	}}
	require.NoError(t, section.WriteText(&out))
	assert.Regexp(t, `rate +12346 +50000 +0\.247\n`, out.String())
	assert.Regexp(t, `p99 +9\.88 *\n`, out.String())
}
