package main_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

const (
	exportClub = "a club that moves house"
	springLine = "3456789TJQKA222XD;33344455566677788;8999TTTJJJQQQKKKA;AA2;0,3456789TJQKA;1,P;2,P;0,2222AA;0,XD;"
)

var exportClubQuery = "collection=" + url.QueryEscape(exportClub)

// transfer is a finished run of export or import.
type transfer struct {
	stdout, stderr string
	status         int
}

func runTransfer(t *testing.T, stdin string, args ...string) transfer {
	var stdout, stderr bytes.Buffer
	command := exec.Command(apitest.Binary(t), args...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &stdout, &stderr
	err := command.Run()
	require.NotNil(t, command.ProcessState, "%v", err)
	return transfer{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

func exportOf(t *testing.T, db string) string {
	run := runTransfer(t, "", "export", "--db", db)
	require.Zero(t, run.status, run.stderr)
	return run.stdout
}

// playEveryKindOfGame returns the games, which are all finished.
func playEveryKindOfGame(server *apitest.Server) (games []*apitest.Game) {
	finish := func(game *apitest.Game) *apitest.Game {
		server.Clock.Advance(time.Millisecond)
		game.PlayOut()
		games = append(games, game)
		return game
	}
	public := finish(server.Create(`{"rules": "one-deck", "public": true, "turn_seconds": 90, "away_seconds": 600, "hints": false,
		"seats": [{"name": "小李 <&>"}, {"bot": "easy"}, {"bot": "random"}]}`))
	rematch := apitest.Read[wire.View](public.Post(0, "/rematch", `{"entropy": "salt"}`), http.StatusOK)
	finish(&apitest.Game{Client: server.Client, ID: rematch.ID, Tokens: public.Tokens})
	secret := finish(server.Create(`{"rules": "one-deck", "seed": "42"}`))
	joined := server.Create(`{"collection": "` + exportClub + `", "seats": [{"open": true}, {"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}]}`)
	joined.Join(`{"name": "Ann", "entropy": "pepper"}`)
	finish(joined)
	for _, parent := range []*apitest.Game{public, secret} {
		finish(server.Created(server.Post("/replays/"+parent.ID+"/fork", "", `{"step": 5, "public": true}`)))
	}
	imported := apitest.Read[replay.Record](server.Post("/replays?"+exportClubQuery, "", springLine), http.StatusCreated)
	return append(games, &apitest.Game{ID: imported.ID, Tokens: []string{""}})
}

func TestAnExportRestoresEveryAnswer(t *testing.T) {
	before, after := apitest.Start(t), apitest.Start(t)
	games := playEveryKindOfGame(before)
	after.Clock.Advance(before.Clock.Since(after.Clock.Now()))
	live := before.Create(`{"seed": "a seed that is still secret"}`)

	file := filepath.Join(t.TempDir(), "games.jsonl")
	run := runTransfer(t, "", "export", file, "--db", before.DB)
	require.Zero(t, run.status, run.stderr)
	assert.Empty(t, run.stdout)
	assert.Contains(t, run.stderr, "7 games exported")
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, len(games), bytes.Count(text, []byte("\n")))
	for _, secret := range []string{live.ID, "still secret", exportClub, games[0].Tokens[0]} {
		assert.NotContains(t, string(text), secret)
	}

	for _, want := range []string{"7 games imported, 0 there already, 0 refused\n", "0 games imported, 7 there already, 0 refused\n"} {
		run = runTransfer(t, "", "import", file, "--db", after.DB)
		require.Zero(t, run.status, run.stderr)
		assert.Equal(t, want, run.stdout)
	}
	assert.Equal(t, string(text), exportOf(t, after.DB))
	same := func(path, token string) {
		assert.Equal(t, string(before.Get(path, token).Expect(http.StatusOK).Body), string(after.Get(path, token).Body), path)
	}
	for _, path := range []string{"/games?", "/replays?", "/replays?player=ann", "/stats?", "/stats?source=all", "/stats?source=all&format=csv"} {
		same(path, "")
		same(path+"&"+exportClubQuery, "")
	}
	for _, game := range games {
		for _, route := range []string{"/games/%s?include=moves", "/replays/%s", "/replays/%s/steps/6", "/replays/%s/verify"} {
			same(fmt.Sprintf(route, game.ID), "")
			same(fmt.Sprintf(route, game.ID), game.Tokens[0])
		}
	}
	again := apitest.Read[replay.Record](after.Post("/replays?"+exportClubQuery, "", springLine), http.StatusOK)
	assert.Equal(t, games[len(games)-1].ID, again.ID)
}

func TestARematchThatWasNotExportedCanBeAskedForAgain(t *testing.T) {
	before, after := apitest.Start(t), apitest.Start(t)
	game := before.Create(`{"rules": "one-deck"}`)
	game.PlayOut()
	game.Post(0, "/rematch", nil).Expect(http.StatusOK)

	require.Zero(t, runTransfer(t, exportOf(t, before.DB), "import", "--db", after.DB).status)
	assert.Nil(t, game.Via(after.Client).View(0, "").NextGameID)
	game.Via(after.Client).Post(0, "/rematch", nil).Expect(http.StatusOK)
}

func TestExportNamesADamagedGameAndWritesTheRest(t *testing.T) {
	server := apitest.Start(t)
	damaged, sound := server.Create(`{"rules": "one-deck"}`).PlayOut(), server.Create(`{"rules": "one-deck"}`).PlayOut()
	_, err := testdb.Connect(t, server.DB).Exec("DELETE FROM moves WHERE game_id = $1 AND seq = 2", damaged.ID)
	require.NoError(t, err)

	run := runTransfer(t, "", "export", "-", "--db", server.DB)
	assert.Equal(t, 1, run.status)
	assert.Contains(t, run.stderr, "game "+damaged.ID+" is damaged")
	record, err := replay.Parse([]byte(run.stdout))
	require.NoError(t, err)
	assert.Equal(t, sound.ID, record.ID)
}

func TestAFailedExportLeavesEveryFileAsItWas(t *testing.T) {
	db, folder := testdb.New(t), t.TempDir()
	require.Zero(t, runTransfer(t, springLine, "import", "--db", db).status)
	earlier, notes := filepath.Join(folder, "games.jsonl"), filepath.Join(folder, "notes.txt")
	require.NoError(t, os.WriteFile(notes, []byte("not an export"), 0o600))
	for range 2 { // the second replaces the first
		require.Zero(t, runTransfer(t, "", "export", earlier, "--db", db).status)
	}
	want := map[string]string{earlier: exportOf(t, db), notes: "not an export"}

	refused := func(cause, path, db string) {
		run := runTransfer(t, "", "export", path, "--db", db)
		assert.Equal(t, 1, run.status)
		assert.Contains(t, run.stderr, cause)
	}
	refused("is not an export", notes, db)
	refused("not a plain file", folder, db)
	refused("cannot be written", filepath.Join(folder, "missing", "games.jsonl"), db)
	refused("no such file", earlier, filepath.Join(folder, "misspelt.db"))
	_, err := testdb.Connect(t, db).Exec("ALTER TABLE moves RENAME COLUMN game_id TO lost")
	require.NoError(t, err)
	refused("game_id", earlier, db)

	got := map[string]string{}
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		require.NoError(t, err)
		got[filepath.Join(folder, entry.Name())] = string(text)
	}
	assert.Equal(t, want, got)
}
