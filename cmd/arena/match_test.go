package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/store"
)

func runArena(t *testing.T, args ...string) (stdout, stderr string, err error) {
	var out, errOut strings.Builder
	command := newRootCommand()
	command.SetArgs(append([]string{}, args...))
	command.SetOut(&out)
	command.SetErr(&errOut)
	err = command.ExecuteContext(t.Context())
	return out.String(), errOut.String(), err
}

func TestTable(t *testing.T) {
	stdout, stderr, err := runArena(t, "easy", "random+three", "--rules=one-deck", "--deals=4", "--bidding", "--progress=false")
	require.NoError(t, err)
	assert.Empty(t, stderr)
	for _, line := range []string{
		`one-deck, with bidding, seed "1": 4 deals, 24 games`,
		` +easy +random\+three`,
		`wins( +[\d.]+% \[[\d.]+, [\d.]+\]){2}`,
		`mean score +\+[\d.]+ \[.+\] +-[\d.]+ \[.+\]`,
		`Games with no landlord: 0.0% \[0.0, 49.0\]`,
	} {
		assert.Regexp(t, "(?m)^"+line+"$", stdout)
	}
}

func TestJSONStaysApartFromTheProgressBar(t *testing.T) {
	stdout, stderr, err := runArena(t, " Easy ", "RANDOM", "--deals=3", "--json", "--progress", "--options", "\uFEFF"+`{"kitty": "hidden"}`)
	require.NoError(t, err)
	assert.Contains(t, stderr, "/3")
	var report arena.Report
	require.NoError(t, json.Unmarshal([]byte(stdout), &report))
	assert.Equal(t, "two-deck", report.Rules)
	assert.Equal(t, engine.KittyHidden, report.Options.Kitty)
	assert.Equal(t, 6, report.Games)
	assert.Equal(t, "easy", report.Players[0].Name)
}

func TestKeptGamesVerify(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.db")
	for _, bidding := range []string{"--bidding=false", "--bidding"} {
		_, _, err := runArena(t, "easy+three", "random", "--rules=one-deck", "--deals=2", bidding, "--db", path)
		require.NoError(t, err)
	}
	db, err := store.OpenExisting(t.Context(), path)
	require.NoError(t, err)
	defer db.Close()

	seats := map[string]int{}
	for id, err := range db.IDs(t.Context(), engine.PhaseFinished) {
		require.NoError(t, err)
		rows, err := db.Load(t.Context(), id)
		require.NoError(t, err)
		assert.True(t, rows.Game.Public)
		record, err := rows.Record()
		require.NoError(t, err)
		require.NoError(t, record.Verify())
		for _, seat := range record.Seats {
			seats[*seat.Name+" as "+*seat.Bot]++
		}
	}
	assert.Equal(t, map[string]int{"easy+three as easy": 24, "random as random": 24}, seats)
}

func TestBadInputIsNamedAndLeavesNoDatabase(t *testing.T) {
	for args, want := range map[string]string{
		`easy`:                                         "needs 2 players or more, not 1",
		`easy hard`:                                    `no bot "hard"; the bots are random, easy`,
		`three easy`:                                   `no bot "three"`,
		`easy easy+four`:                               "a bidder may also be three",
		`easy strong --preset=wild`:                    "the strong bot needs a trained network",
		`easy easy+expert --preset=wild`:               "the expert bot needs a trained network",
		`easy botzone:true --preset=wild`:              "cannot play with wild cards",
		`easy easy --deals=1`:                          "deals must be 2 to 1000000, not 1",
		`easy easy --deals=1000001`:                    "not 1000001",
		`easy easy --seed=`:                            "seed must have 1 to 100 bytes, this has 0",
		"easy easy --seed=a\x01":                       "control characters",
		`easy easy --rules=uno`:                        `not "uno"`,
		`easy easy --options=grab`:                     "--options must be house rules in JSON",
		`easy easy --options={}{}`:                     "--options must be house rules in JSON",
		`easy easy --options={"sprung":true}`:          `"sprung"`,
		`easy easy --options={"kickers":"distinct"}`:   "option kickers",
		`easy easy --seed=` + strings.Repeat("s", 101): "this has 101",
	} {
		t.Run(want, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "games.db")
			stdout, _, err := runArena(t, append(strings.Fields(args), "--db", path)...)
			assert.ErrorContains(t, err, want)
			assert.Empty(t, stdout)
			assert.NoFileExists(t, path)
		})
	}
}
