package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/audit"
)

func TestReviewOrdersTheBots(t *testing.T) {
	stdout, _, err := runArena(t, "review", "--rules=one-deck", "--deals=8", "--json")
	require.NoError(t, err)
	var report audit.Report
	require.NoError(t, json.Unmarshal([]byte(stdout), &report))
	require.Len(t, report.Accuracy, 3)
	assert.Less(t, report.Accuracy[0].Mean.High, report.Accuracy[1].Mean.Low)
	assert.Less(t, report.Accuracy[1].Mean.High, report.Accuracy[2].Mean.Low)
	assert.Greater(t, report.SolverUpheld.Value, 0.7)
	assert.GreaterOrEqual(t, report.Charged.Low, 0.1)
}

func TestReviewTable(t *testing.T) {
	stdout, _, err := runArena(t, "review", "--rules=one-deck", "--deals=2", "--bidding", "--bots= Strong")
	require.NoError(t, err)
	assert.Regexp(t, `(?m)^  strong +100\.0 \[100\.0, 100\.0\]$`, stdout)
	assert.Regexp(t, `(?m)^  win chance charged +none$`, stdout)
}

func TestReviewRefusesBadFlags(t *testing.T) {
	for flag, cause := range map[string]string{
		"--deals=1": "deals must be 2 to", "--bots=": "at least one bot", "--bots=weak": `no bot "weak"`, "--bots=easy,EASY": "easy is named twice",
	} {
		_, _, err := runArena(t, "review", flag)
		assert.ErrorContains(t, err, cause)
	}
}
