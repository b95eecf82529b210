package main_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

func runVerify(t *testing.T, db string) (string, error) {
	output, err := exec.Command(apitest.Binary(t), "verify", "--db", db).CombinedOutput()
	return string(output), err
}

func TestTournamentsGoOnAfterKills(t *testing.T) {
	db, random := testdb.New(t), rand.New(rand.NewPCG(1, 2))
	server := apitest.Launch(t, db)
	organise := func(format string, bots, boards, rounds int) *apitest.Tournament {
		entrants := slices.Repeat([]map[string]string{{"bot": "easy"}}, bots)
		return server.Organise("", map[string]any{"format": format, "rules": "one-deck", "public": true, "boards": boards, "rounds": rounds, "entrants": entrants}).Start()
	}
	boards := min(*kills, 25)
	duel, duplicate := organise("duel", 3, 2*boards, 1), organise("duplicate", 6, 2, 2*boards)
	for range *kills {
		// A game's end wakes this wait, so the kill comes near the deal of the next.
		duel.Via(server.Client).Get("", "?wait=60").Expect(http.StatusOK)
		time.Sleep(time.Duration(random.Int64N(int64(longestKillDelay))))
		server.Kill()
		server = apitest.Launch(t, db)
	}
	for cup, games := range map[*apitest.Tournament]int{duel: 8 * boards, duplicate: 4 * boards} {
		for _, row := range cup.Via(server.Client).AwaitEnd().Standings {
			assert.Equal(t, games, row.Games)
		}
	}
	server.Kill()

	output, err := runVerify(t, db)
	require.NoError(t, err, output)
	assert.Regexp(t, fmt.Sprintf(`(?m)^%d games verified\n2 tournaments verified`, (12+8)*boards), output)
}

func TestVerifyNamesEachTamperedTournament(t *testing.T) {
	server := apitest.Start(t)
	db := testdb.Connect(t, server.DB)
	want := map[string]string{}
	for tampering, fault := range map[string]string{
		"UPDATE tournaments SET seed = 'kinder' WHERE id = $1":                       "is not dealt as board 0",
		"UPDATE tournaments SET entrant_count = 3 WHERE id = $1":                     "entrant_count is 3",
		"UPDATE games SET entrants = '[0,1,1]' WHERE tournament_id = $1":             "is a second one of entrant 0",
		"UPDATE games SET public = TRUE WHERE tournament_id = $1 AND scores IS NULL": "shows a board that is in play",
		"UPDATE entrants SET game_id = 'another' WHERE tournament_id = $1":           "the game_id of entrant 0",
	} {
		cup := server.Organise("", `{"format": "duel", "rules": "one-deck", "entrants": [{"name": "Ann"}, {"name": "Bo"}]}`).Start()
		cup.Tables(cup.Tokens...)[0].PlayAsSeats()
		cup.Tables(cup.Tokens...)
		_, err := db.Exec(tampering, cup.ID)
		require.NoError(t, err)
		want[cup.ID] = fault
	}
	server.Organise("", `{"format": "solo"}`)
	output, err := runVerify(t, server.DB)
	assert.Error(t, err)
	assert.Contains(t, output, "5 of 6 tournaments differ")
	for id, fault := range want {
		assert.Regexp(t, "tournament "+id+" differs: .*"+fault, output)
	}
}
