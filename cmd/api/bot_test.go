package main_test

import (
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

type seatedBot struct {
	*exec.Cmd
	results, notes apitest.Log
}

// seatEasy runs `api bot`, whose program is the easy bot.
func seatEasy(t *testing.T, url string, flags ...string) *seatedBot {
	return seat(t, url, append(flags, "--", apitest.Binary(t), "botzone", "easy")...)
}

func seat(t *testing.T, url string, words ...string) *seatedBot {
	seated := &seatedBot{Cmd: exec.CommandContext(t.Context(), apitest.Binary(t), slices.Concat([]string{"bot", "--url", url, "--time-limit=1m"}, words)...)}
	seated.Stdout, seated.Stderr = &seated.results, &seated.notes
	require.NoError(t, seated.Start())
	return seated
}

// finish returns its lines of results.
func (b *seatedBot) finish(t *testing.T) []string {
	require.NoError(t, b.Wait(), "%s", &b.notes)
	assert.NotContains(t, b.notes.String(), "made instead")
	return strings.Split(strings.TrimSpace(b.results.String()), "\n")
}

// checkItPlayedAsEasy replays a record, and compares a seat's moves from a seq on.
func checkItPlayedAsEasy(t *testing.T, server *apitest.Client, id string, setup engine.Setup, seat, from int) {
	easy, err := bot.New("easy")
	require.NoError(t, err)
	game, err := engine.NewGame(setup)
	require.NoError(t, err)
	for _, made := range apitest.Read[replay.Record](server.Get("/replays/"+id, ""), http.StatusOK).Moves {
		cards, err := setup.Rules.FromPack(engine.Indices(made.Cards...))
		require.NoError(t, err)
		view := game.View(made.Seat)
		move, err := game.Apply(engine.Move{Seat: made.Seat, Action: made.Action, Bid: made.Bid, Cards: cards})
		require.NoError(t, err)
		if made.Seat == seat && made.Seq >= from {
			require.Equal(t, easy.Move(&view), move)
			require.Equal(t, replay.ByPlayer, *made.By)
		}
	}
}

func TestABotPlaysAGameThroughARestart(t *testing.T) {
	db := testdb.New(t)
	server := apitest.Launch(t, db)
	game := server.Create(`{"preset": "botzone", "seats": [{}, {"open": true}, {"bot": "easy"}]}`)
	seated := seatEasy(t, server.URL+"/", "--game", game.ID, "--name", "Mine")
	for view := game.Await(0); view.Seq < 5 && view.Result == nil; {
		view = game.Step()
	}
	server.Kill()
	require.Eventually(t, func() bool { return strings.Contains(seated.notes.String(), "trying again") }, time.Minute, 10*time.Millisecond)
	record := game.Via(apitest.Launch(t, db, "--addr", server.Addr()).Client).PlayOut()
	assert.Equal(t, []string{fmt.Sprintf("game %s: seat 1 scores %d", game.ID, record.Result.Scores[1])}, seated.finish(t))
	assert.Equal(t, "Mine", *record.Seats[1].Name)
}

func TestABotTakesOverASeatInTheMiddleOfAGame(t *testing.T) {
	server := apitest.Launch(t, testdb.New(t))
	rules, err := engine.NewRules("two-deck", engine.Options{Doubling: new(true), BombLimit: new(true), Kitty: engine.KittyHidden})
	require.NoError(t, err)
	game := server.Create(map[string]any{"seed": "42", "options": rules.Options(), "seats": []map[string]string{{}, {"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}}})
	for game.Step().Seq < 20 {
	}
	from := game.View(0, "until=my_turn&wait=60").Seq
	seatEasy(t, server.URL, "--game", game.ID, "--token", game.Token(0)).finish(t)
	checkItPlayedAsEasy(t, server.Client, game.ID, engine.Setup{Rules: rules, Seed: "42"}, 0, from)
}

func TestABotsFaultIsShownAndItsSeatPlayedOut(t *testing.T) {
	needProgram(t, "sh")
	server := apitest.Launch(t, testdb.New(t))
	// The clock moves for it while it sleeps.
	game := server.Create(`{"rules": "one-deck", "seed": "42", "turn_seconds": 1, "seats": [{"bot": "easy"}, {"open": true}, {"bot": "easy"}]}`)
	seated := seat(t, server.URL, "--game", game.ID, "sh", "-c", "sleep 2; echo farewell >&2; exit 1")
	require.NoError(t, seated.Wait(), "%s", &seated.notes)
	assert.Regexp(t, `(?s)seat 1, move \d+: crash: exit status 1.*last words +farewell`, seated.notes.String())
	var by []replay.By
	for _, move := range game.PlayOut().Moves {
		if move.Seat == 1 {
			by = append(by, *move.By)
		}
	}
	assert.Equal(t, replay.ByClock, by[0])
	assert.Contains(t, by, replay.ByPlayer)
}

func TestBotsPlayRatedGamesInAPoolThroughARestart(t *testing.T) {
	db := testdb.New(t)
	server := apitest.Launch(t, db)
	var accounts []wire.SignedIn
	var seated []*seatedBot
	for i, name := range []string{"Ann", "Bob", "Cat"} {
		accounts = append(accounts, apitest.Read[wire.SignedIn](server.Post("/players", "", wire.NewPlayer{Name: name, Password: new(apitest.Password), Bot: true}), http.StatusCreated))
		if i == 2 {
			server.Kill()
			server = apitest.Launch(t, db, "--addr", server.Addr())
		}
		seated = append(seated, seatEasy(t, server.URL, "--pool", "one-deck", "--games", "2", "--token", accounts[i].Token))
	}
	for _, one := range seated {
		results := one.finish(t)
		require.Len(t, results, 2)
		assert.NotEqual(t, results[0], results[1])
		id := strings.TrimSuffix(strings.Fields(results[0])[1], ":")
		assert.True(t, apitest.Read[wire.View](server.Get("/games/"+id, ""), http.StatusOK).Rated)
	}
}

func TestGuestBotsMeetInAPool(t *testing.T) {
	server := apitest.Launch(t, testdb.New(t))
	var seated []*seatedBot
	for _, game := range []string{"0", "1", "2", "2"} {
		seated = append(seated, seatEasy(t, server.URL, "--pool", "two-deck", "--botzone-game", game))
	}
	for _, one := range seated {
		assert.Regexp(t, `^game \w+: seat \d scores -?\d+$`, one.finish(t)[0])
	}
}

func TestBotsPlayADuelThroughARestart(t *testing.T) {
	db := testdb.New(t)
	server := apitest.Launch(t, db)
	created := apitest.Read[wire.CreatedTournament](server.Post("/tournaments", "",
		`{"format": "duel", "preset": "botzone-1", "boards": 3, "turn_seconds": 600, "entrants": [{"name": "Ann"}, {"bot": "easy"}]}`), http.StatusCreated)
	path := "/tournaments/" + created.ID
	read := func(query string) wire.Tournament {
		return apitest.Read[wire.Tournament](server.Get(path+query, ""), http.StatusOK)
	}
	ann, bob := seatEasy(t, server.URL, "--tournament", created.ID, "--token", *created.Tokens[0]), seatEasy(t, server.URL, "--tournament", created.ID, "--name", "Bob")
	require.Equal(t, 3, read(fmt.Sprint("?wait=60&after_version=", created.Version)).EntrantCount)
	server.Post(path+"/start", created.OrganiserToken, nil).Expect(http.StatusOK)
	require.Eventually(t, func() bool { return ann.results.String() != "" }, time.Minute, 10*time.Millisecond)
	server.Kill()
	server = apitest.Launch(t, db, "--addr", server.Addr())

	for _, seated := range []*seatedBot{ann, bob} {
		assert.Len(t, seated.finish(t), 2*3*3, "rivals × boards × seats")
	}
	for read("?wait=1").State != "finished" {
	}
	for _, standing := range read("").Standings {
		assert.Equal(t, wire.Results{Games: 12, Wins: 6}, wire.Results{Games: standing.Games, Wins: standing.Wins, Score: standing.Score}, "easy ties with itself")
	}
}

func TestABotLeavesWhenItHasPlayedItsBoards(t *testing.T) {
	server := apitest.Launch(t, testdb.New(t))
	for _, format := range []string{`"solo", "boards": 2`, `"duplicate", "boards": 1, "rounds": 2`} {
		created := apitest.Read[wire.CreatedTournament](server.Post("/tournaments", "", `{"rules": "one-deck", "entrants": [{"bot": "easy"}], "format": `+format+`}`), http.StatusCreated)
		path, player := "/tournaments/"+created.ID, server.Guest("Ann")
		seated := seatEasy(t, server.URL, "--tournament", created.ID, "--token", player.Token)
		server.Get(fmt.Sprint(path, "?wait=60&after_version=", created.Version), "").Expect(http.StatusOK)
		server.Post(path+"/start", created.OrganiserToken, nil).Expect(http.StatusOK)
		assert.Len(t, seated.finish(t), 2, format)
	}
}

func TestABotSaysWhyItCannotPlay(t *testing.T) {
	server := apitest.Launch(t, testdb.New(t))
	full := server.Create(`{"rules": "one-deck", "seats": [{}, {}, {}]}`)
	wild := server.Create(`{"preset": "wild", "seats": [{}, {}, {"open": true}]}`)
	wildCup := server.Organise("", `{"preset": "wild", "format": "duel"}`)
	refuses := func(want string, flags ...string) {
		seated := seatEasy(t, server.URL, flags...)
		assert.Error(t, seated.Wait())
		assert.Contains(t, seated.notes.String(), want)
	}
	for flags, want := range map[string]string{
		"":                                      "give one of --game, --pool and --tournament",
		"--game=a --pool=b":                     "give one of",
		"--game=a --games=2":                    "need --pool",
		"--pool=a --games=-1":                   "--games must be 0 or more",
		"--game=a --botzone-game=3":             "must be 1 or 2",
		"--game=a --time-limit=0":               "the time limit must be 10ms to",
		"--game=a --url=example":                "URL must be like",
		"--game=a":                              "the server refused: there is no",
		"--game=" + full.ID:                     "the server refused",
		"--tournament=a":                        "needs --name or --token",
		"--tournament=a --name=Ann":             "the server refused: no tournament has this id",
		"--game=" + wild.ID:                     "cannot play with wild cards",
		"--pool=Wild":                           "cannot play with wild cards",
		"--name=Ann --tournament=" + wildCup.ID: "cannot play with wild cards",
		"--pool=uno":                            `"uno"`,
		"--pool=one-deck --token=unknown":       "the server refused",
	} {
		refuses(want, strings.Fields(flags)...)
	}
	assert.True(t, wild.View(0, "").Seats[2].Open)
	server.Kill()
	began := time.Now()
	refuses("gave up after 300ms", "--game=a", "--retry-for=300ms")
	assert.Greater(t, time.Since(began), 300*time.Millisecond)
}
