package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/load"
)

func TestLoadTableShowsBaselinesAndMisses(t *testing.T) {
	var out strings.Builder
	require.NoError(t, writeSection(&out, load.Section{Title: "Moves", Figures: []load.Figure{
		{Name: "rate", Value: 12345.6, Baseline: new(50000.0), Ratio: new(0.246912), Goal: &load.Goal{Text: "ratio at least 0.4"}},
		{Name: "p99", Value: 9.876, Goal: &load.Goal{Text: "at most 25", Met: true}},
	}}))
	assert.Regexp(t, `rate +12346 +50000 +0\.247 +ratio at least 0\.4: MISSED\n`, out.String())
	assert.Regexp(t, `p99 +9\.88 +at most 25: met\n`, out.String())
}
