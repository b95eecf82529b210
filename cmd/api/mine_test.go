package main_test

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestTheShippedPuzzlesAreWhatTheirCommandPrints(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile("../../internal/study/puzzle/shipped.jsonl")
	require.NoError(t, err)
	lines := strings.SplitAfter(string(file), "\n")
	printed := runTransfer(t, "", "mine", "--play", "50000", "--most", "2", "--seed", "shipped", "--print")
	assert.Equal(t, lines[0]+lines[1]+lines[500]+lines[501], printed.stdout, printed.stderr)
}

func TestMiningBesideAServerAddsNoDoubles(t *testing.T) {
	t.Parallel()
	db := testdb.New(t)
	server := apitest.Launch(t, db)
	mine := func(args ...string) string {
		printed, err := runOnDatabase(t, db, append([]string{"mine", "--rules", "one-deck"}, args...)...)
		require.NoError(t, err, printed)
		return printed
	}
	assert.Contains(t, mine(), "--play 10000 lets them play")
	found := strings.Fields(strings.ReplaceAll(runTransfer(t, "", "mine", "--rules", "one-deck", "--play", "100", "--print").stdout, `"`, " "))
	require.NotEmpty(t, found)
	server.Get("/puzzles/"+found[3], "").Expect(http.StatusNotFound)
	assert.Regexp(t, `one-deck: [1-9] new puzzles from 100 games`, mine("--play", "100"))
	assert.Contains(t, mine("--play", "100"), " 0 new puzzles from 100 games")
	assert.Equal(t, wire.AttemptSolved, server.Attempt("", found[3], map[string]any{"moves": server.Solution(found[3])}).State)

	printed, err := runOnDatabase(t, db, "arena", "strong", "easy", "--rules", "one-deck", "--deals", "100")
	require.NoError(t, err, printed)
	assert.Regexp(t, ` [1-9]\d* new puzzles from 200 games`, mine())
	assert.Contains(t, mine(), " 0 new puzzles from 200 games")
}

func TestOnlyBotsGamesThatKeepNoSecretAreMined(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for _, game := range []string{
		`{"seats": [{}, {"bot": "easy"}, {"bot": "easy"}], "public": true`, `{"seats": [{"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}]`,
		`{"seats": [{}, {"bot": "easy"}, {"bot": "easy"}]`, `{"public": true`,
	} {
		server.Create(game + `, "rules": "one-deck"}`).PlayOut()
	}
	server.Organise("", `{"format": "duel", "rules": "one-deck", "boards": 1, "entrants": [{"bot": "easy"}, {"bot": "random"}]}`).Start().AwaitEnd()
	printed, err := runOnDatabase(t, server.DB, "mine")
	require.NoError(t, err, printed)
	assert.Regexp(t, `one-deck: \d new puzzles from 2 games`, printed)

	testdb.Exec(t, testdb.Connect(t, server.DB), "UPDATE moves SET cards = '[0,53]' WHERE game_id IN (SELECT id FROM games WHERE public)")
	printed, err = runOnDatabase(t, server.DB, "mine")
	require.NoError(t, err, printed)
	assert.Regexp(t, `(?s)is damaged.* from 1 games`, printed)
}

func TestAMistakenMineLeavesNoDatabase(t *testing.T) {
	t.Parallel()
	db := testdb.SQLite(t)
	for args, want := range map[string]string{
		"--play -1": "--play must be", "--play 1 --most -1": "--most", "--play 1 --rules uno": "uno", "--play 1 --seed=": "seed must have",
		"--seed 2": "needs --play", "": "games.db",
	} {
		printed, err := runOnDatabase(t, db, strings.Fields("mine "+args)...)
		assert.Error(t, err, args)
		assert.Contains(t, printed, want)
		assert.NoFileExists(t, db)
	}
}
