package released_test

import (
	"encoding/json"
	"flag"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

var keep = flag.String("keep", "", "write this version's samples to a new folder of testdata, such as release-4")

const collection = "a collection of samples"

// TestKeepSamples always makes the samples, so that it still can when a release needs them.
func TestKeepSamples(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "samples")
	if *keep != "" {
		folder = filepath.Join("../../../testdata", *keep)
	}
	require.NoError(t, os.Mkdir(folder, 0o755), "a release's samples are never written again")
	server := apitest.StartOn(t, filepath.Join(folder, "games.sqlite"))
	finished, live, requests := playSamples(t, server)

	finishedVariants, liveVariants := variantSamples(t, server)
	finished, live = append(finished, finishedVariants...), append(live, liveVariants...)
	requests = append(requests, playersSamples(server)...)

	want := expected{Live: map[string][]string{}}
	var lines, texts strings.Builder
	for _, game := range slices.Concat(finished, live) {
		requests = append(requests, apitest.Request{Method: http.MethodGet, Path: "/games/" + game.ID + "?include=moves", Token: game.Tokens[0]})
	}
	for _, game := range live {
		want.Live[game.ID] = game.Tokens
	}
	for _, game := range finished {
		record := apitest.Read[replay.Record](server.Get("/replays/"+game.ID, game.Tokens[0]), http.StatusOK)
		lines.WriteString(store.JSON(record) + "\n")
		texts.WriteString(record.Text() + "\n")
	}
	for _, path := range []string{
		"/games", "/games?collection=" + strings.ReplaceAll(collection, " ", "+"), "/games?player=ANN",
		"/games?wild=true", "/stats?source=all&shuffle=clumped",
	} {
		requests = append(requests, apitest.Request{Method: http.MethodGet, Path: path})
	}
	for _, request := range requests {
		var body map[string]any
		require.NoError(t, json.Unmarshal(server.Do(request).Body, &body))
		require.NotContains(t, body, "code")
		maps.DeleteFunc(body, func(field string, _ any) bool { return field == "server_time" })
		want.Answers = append(want.Answers, answer{request, body})
	}
	server.Stop()

	for name, text := range map[string]string{
		"expected.json": store.JSON(want) + "\n", "records.jsonl": lines.String(), "records.txt": texts.String(),
		"swagger.json": readFile(t, "../../../docs/swagger.json"),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
}

// playSamples also returns requests that show what the games' own views do not.
func playSamples(t *testing.T, server *apitest.Server) (finished, live []*apitest.Game, requests []apitest.Request) {
	abandoned := server.Create(`{"seed": "left"}`)
	abandoned.Step()
	server.Clock.Advance(apitest.AbandonAfter)
	require.NotNil(t, abandoned.Await(1).Result)
	finished = append(finished, abandoned)

	for _, body := range []string{
		`{"public": true, "seats": [{"name": "Ann"}, {"name": "小明"}, {"bot": "easy"}, {"bot": "strong"}],
		  "options": {"bomb_limit": true, "kickers": "consecutive", "smallest_doubling_bomb": 5}}`,
		`{"rules": "one-deck", "seed": "种子", "collection": "` + collection + `", "turn_seconds": 3600,
		  "options": {"bidding": "grab", "doubling": true, "kitty": "hidden", "kickers": "distinct", "spring": false}}`,
		`{"rules": "one-deck", "deal": {"hands": ["33344556677899TTJ", "34455667788899TTJ", "JJQQQQKKKKAAAA222"],
		  "kitty": "2BR", "landlord": 2, "bid": 2}}`,
		`{"preset": "botzone", "seed": "3", "landlord": 1, "bid": 2, "away_seconds": 60}`,
	} {
		server.Clock.Advance(time.Second)
		done, going := server.Create(body), server.Create(body)
		done.PlayOut()
		going.Step()
		for going.Tokens[*going.View(0, "").Turn] == "" {
			going.Step()
		}
		finished, live = append(finished, done), append(live, going)
	}
	parent := finished[2]
	fork := func() *apitest.Game {
		return server.Created(server.Post("/replays/"+parent.ID+"/fork", "", `{"step": 9}`))
	}
	finished, live = append(finished, fork()), append(live, fork())
	finished[len(finished)-1].PlayOut()
	server.Get("/replays/"+parent.ID+"/review", "").Expect(http.StatusOK)

	imported := apitest.Read[replay.Record](server.Post("/replays", "", readFile(t, "testdata/typed.txt")), http.StatusCreated)
	finished = append(finished, &apitest.Game{ID: imported.ID, Tokens: []string{""}})

	rematch := apitest.Read[struct{ ID string }](parent.Post(0, "/rematch", `{"entropy": "red"}`), http.StatusOK)
	keyed := apitest.Request{
		Method: http.MethodPost, Path: "/games", Body: `{"public": true, "seats": [{}, {"open": true}, {}, {}]}`,
		Header: map[string]string{"Idempotency-Key": "a key that is kept"},
	}
	server.Do(keyed).Expect(http.StatusCreated)
	return finished, live, []apitest.Request{
		keyed,
		{Method: http.MethodGet, Path: "/games/" + rematch.ID, Token: parent.Tokens[1]},
		{Method: http.MethodPost, Path: "/replays", Body: readFile(t, "testdata/typed.txt")},
	}
}

// variantSamples are a wild game with a soft bomb, a clumped one with a show, and each of them unfinished.
func variantSamples(t *testing.T, server *apitest.Server) (finished, live []*apitest.Game) {
	for _, sample := range []struct {
		body  string
		moves []string // by seat
	}{
		{`{"rules": "one-deck", "public": true, "options": {"wild": true, "banned": ["four_pairs"]}, "deal": {"landlord": 0, "bid": 1, "wild_rank": 7,
		  "hands": ["345678899TTKKKA2R", "3456778899TTJJQQ2", "334455667JJQQAA2B"], "kitty": "KA2"}}`,
			[]string{`{"action": "play", "cards": "4567T", "as": "45678"}`, `{"action": "play", "cards": "99TT"}`}},
		{`{"public": true, "seed": "1", "landlord": 0, "bid": 3, "options": {"shuffle": "clumped", "showing": true, "max_doublings": 2}}`,
			[]string{`{"action": "show"}`}},
	} {
		server.Clock.Advance(time.Second)
		done, going := server.Create(sample.body), server.Create(sample.body)
		for seat, move := range sample.moves {
			done.Move(seat, move)
			going.Move(seat, move)
		}
		require.Equal(t, engine.PlayedOut, done.PlayOut().Result.Reason)
		finished, live = append(finished, done), append(live, going)
	}
	return finished, live
}

// playersSamples makes players, a rated game, an attempt at a puzzle and two tournaments, and returns requests that show them.
func playersSamples(server *apitest.Server) (requests []apitest.Request) {
	get := func(path, token string) {
		requests = append(requests, apitest.Request{Method: http.MethodGet, Path: path, Token: token})
	}
	players := []wire.SignedIn{server.Account("Bo"), server.Account("张伟"), server.Account("Cy")}
	rated := server.Match("one-deck", players...).PlayOut()
	get("/games/"+rated.ID, "")
	get("/leaderboard?pool=one-deck", "")
	get("/players/"+players[0].Player.ID+"/ratings?pool=one-deck", "")
	puzzle := "/puzzles/" + apitest.Read[struct{ ID string }](server.Get("/puzzles/daily", ""), http.StatusOK).ID
	server.Post(puzzle+"/attempts", players[0].Token, `{"moves": [], "show_solution": true}`).Expect(http.StatusOK)
	get(puzzle, players[0].Token)
	for _, player := range append(players, server.Guest("Di")) {
		get("/me", player.Token)
		get("/me/games", player.Token)
	}
	duel := server.Organise("", `{"format": "duel", "rules": "one-deck", "boards": 2, "entrants": [{"bot": "easy"}, {"bot": "random"}]}`).Start()
	get("/tournaments/"+duel.AwaitEnd().ID, "")
	solo := server.Organise(players[0].Token, `{"format": "solo", "name": "周末", "entrants": [{"me": true}, {"name": "Ed"}]}`).Start()
	get("/tournaments/"+solo.ID, players[0].Token)
	return requests
}
