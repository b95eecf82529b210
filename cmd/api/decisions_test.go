package main_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

func TestAMatchPackBecomesDecisionsThatTheManualsProgramReads(t *testing.T) {
	needProgram(t, "python3")
	var pack string
	turns, wins := map[string]float64{}, map[string]float64{}
	for seed := range uint64(6) {
		game := enginetest.BotzoneGame(t, "botzone", seed, 1000)
		pack += enginetest.BotzoneLog(game)
		for seq, move := range game.Moves() {
			view := enginetest.BotzoneGame(t, "botzone", seed, seq).View(move.Seat)
			if choice := map[engine.Action]string{"pass": "passed", "play": "played"}[move.Action]; !view.ToBeat.Play.IsPass() && len(view.LegalMoves()) > 1 {
				turns[choice]++
				wins[choice] += float64(min(max(game.Result().Scores[move.Seat], 0), 1))
			}
		}
	}
	db, file := testdb.New(t), filepath.Join(t.TempDir(), "decisions.jsonl")
	assert.Equal(t, "6 games imported, 0 there already, 0 refused\n", runTransfer(t, pack, "import", "--db", db, "--collection", exportClub).stdout)
	require.Zero(t, runTransfer(t, springLine, "import", "--db", db).status)
	for range 2 { // the second replaces the first
		run := runTransfer(t, "", "export", file, "--db", db, "--collection", exportClub, "--format", "decisions")
		require.Zero(t, run.status, run.stderr)
	}

	page, err := os.ReadFile("../../docs/records.md")
	require.NoError(t, err)
	program := regexp.MustCompile("(?s)```python\n(.*?)```").FindStringSubmatch(string(page))[1]
	assert.Equal(t, 10, strings.Count(program, "\n"))
	decisions, err := os.ReadFile(file)
	require.NoError(t, err)
	python := exec.CommandContext(t.Context(), "python3", "-c", program)
	python.Stdin = strings.NewReader(string(decisions))
	printed, err := python.CombinedOutput()
	require.NoError(t, err, "%s", printed)
	var want string
	for _, choice := range []string{"passed", "played"} {
		want += fmt.Sprintf("%s %.0f times, and won %.0f%%\n", choice, turns[choice], wins[choice]/turns[choice]*100)
	}
	assert.Equal(t, want, string(printed))
	assert.Equal(t, string(decisions), string(apitest.StartOn(t, db).Get("/replays/export?format=decisions&"+exportClubQuery, "").Expect(http.StatusOK).Body))
}

func TestAnExportOfOnePlayersGames(t *testing.T) {
	server := apitest.Start(t)
	ann := server.Account("Ann")
	own := server.Created(server.Post("/games", ann.Token, `{"rules": "one-deck", "seats": [{"me": true}, {}, {}]}`)).PlayOut()
	server.Created(server.Post("/games", ann.Token, `{"rules": "one-deck", "seats": [{"me": true}, {}, {}]}`))
	server.Create(`{"rules": "one-deck", "public": true}`).PlayOut()
	want, err := json.Marshal(own)
	require.NoError(t, err)
	for _, flag := range []string{"--player=ann", "--player-id=" + ann.Player.ID} {
		assert.JSONEq(t, string(want), runTransfer(t, "", "export", "--db", server.DB, flag).stdout, flag)
	}
	for flag, cause := range map[string]string{
		"--player=": "needs a name", "--player-id=Ann": "--player takes a name", "--collection=": "16", "--tournament=": "tournament",
		"--format=csv": "games or decisions", "--shuffle=none": "full or clumped", "--wild false": "write --wild=true or --wild=false",
	} {
		run := runTransfer(t, "", append([]string{"export", "--db", server.DB}, strings.Fields(flag)...)...)
		assert.Contains(t, run.stderr, cause)
		assert.Empty(t, run.stdout, flag)
		assert.NotZero(t, run.status, flag)
	}
}

func TestAnExportOfOneVariant(t *testing.T) {
	db := testdb.New(t)
	require.Zero(t, runTransfer(t, "", "import", "--db", db, "../../replay/testdata/wild.txt", "../../replay/testdata/typed.txt").status)
	for flag, want := range map[string][2]int{"--wild": {1, 1}, "--wild=false": {1, 0}, "--shuffle=full": {2, 1}, "--shuffle=clumped": {0, 0}} {
		exported := runTransfer(t, "", "export", "--db", db, flag).stdout
		assert.Equal(t, want, [2]int{strings.Count(exported, "\n"), strings.Count(exported, `"wild_rank":7`)}, flag)
	}
}

func TestAnExportOfATournament(t *testing.T) {
	server := apitest.Start(t)
	server.Create(`{"rules": "one-deck", "public": true}`).PlayOut()
	duel := server.Organise("", `{"format": "duel", "rules": "one-deck", "boards": 1, "entrants": [{"name": "Ann"}, {"name": "Bo"}]}`).Start()
	game := duel.Tables(duel.Tokens...)[0]
	game.PlayAsSeats()
	exported := runTransfer(t, "", "export", "--db", server.DB, "--tournament", duel.ID).stdout
	assert.Equal(t, 1, strings.Count(exported, "\n"))
	assert.Contains(t, exported, game.ID)
}
