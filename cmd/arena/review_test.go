package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/audit"
)

func TestReviewOrdersTheBots(t *testing.T) {
	stdout, _, err := runArena(t, "review", "--rules=one-deck", "--deals=4", "--bots=random,easy,strong", "--json")
	require.NoError(t, err)
	var report audit.Report
	require.NoError(t, json.Unmarshal([]byte(stdout), &report))
	require.Len(t, report.Accuracy, 3)
	assert.Less(t, report.Accuracy[0].Mean.Value, 50.0)
	assert.Less(t, report.Accuracy[0].Mean.High, report.Accuracy[1].Mean.Low)
	assert.Less(t, report.Accuracy[1].Mean.Value, report.Accuracy[2].Mean.Value)
	assert.Greater(t, report.SolverUpheld.Value, 0.7)
	assert.Positive(t, report.Advice[0].Plays.WinsGained.Value)
	assert.Zero(t, report.Advice[0].Bids.Faults)
}

func TestReviewTableOfBids(t *testing.T) {
	stdout, _, err := runArena(t, "review", "--rules=one-deck", "--deals=6", "--only-bids", "--bots=random, Strong")
	require.NoError(t, err)
	assert.Regexp(t, `(?m)^  strong +100\.0 \[100\.0, 100\.0\]$`, stdout)
	assert.Regexp(t, `(?m)^  win chance charged +none$`, stdout)
	assert.Regexp(t, `Faulty bids and doubles of random: \d+\n  score charged +\d`, stdout)
	assert.NotContains(t, stdout, "Faulty plays")
}

func TestReviewRefusesBadFlags(t *testing.T) {
	for flag, cause := range map[string]string{
		"--deals=1": "deals must be 2 to", "--bots=": "at least one bot", "--bots=weak": `no bot "weak"`, "--bots=easy,EASY": "easy is named twice",
	} {
		_, _, err := runArena(t, "review", flag)
		assert.ErrorContains(t, err, cause)
	}
}
