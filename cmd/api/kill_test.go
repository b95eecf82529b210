package main_test

import (
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net/http"
	"os/exec"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/load"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

var kills = flag.Int("kills", 4, "how many times TestKilledServerLosesNothing kills the server")

const (
	killClients = 16
	// A kill comes after a random number of answers up to this, and a random delay.
	mostAnswersBeforeKill = 600
	longestKillDelay      = 2 * time.Millisecond
)

func TestKilledServerLosesNothing(t *testing.T) {
	db, random := testdb.New(t), mathrand.New(mathrand.NewPCG(1, 2))
	var counts killCounts
	clients := make([]*killClient, killClients)
	for i := range clients {
		clients[i] = &killClient{t: t, number: i, counts: &counts}
	}
	var botGames []*apitest.Game
	for range *kills {
		server := apitest.Launch(t, db)
		for _, client := range clients {
			client.resume(server.Client)
		}
		botGames = append(botGames, server.Create(
			`{"rules": "one-deck", "public": true, "bot_pause_ms": 5, "seats": [{"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}]}`))
		playUntilKilled(t, server, clients, 1+random.Int64N(mostAnswersBeforeKill), time.Duration(random.Int64N(int64(longestKillDelay))))
		require.False(t, t.Failed(), "%s", server.Log)
	}

	server, games := apitest.Launch(t, db), len(botGames)
	for _, client := range clients {
		client.resume(server.Client)
		for !client.latest().isOver() {
			require.True(t, client.step(server.Client))
		}
		for _, game := range client.games {
			require.Equal(t, len(game.script.Moves), game.checkStored(t, server.Client))
		}
		games += len(client.games)
	}
	for _, game := range botGames {
		game.Via(server.Client).PlayOut()
	}
	server.Kill()

	// The count also shows that no game was made twice.
	output, err := exec.Command(apitest.Binary(t), "verify", "--db", db).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Regexp(t, fmt.Sprintf(`(?m)^%d games verified`, games), string(output))
	t.Logf("%d kills, %d games (%d among bots), %d answered moves; of %d moves cut off, %d were stored; %d creations cut off",
		*kills, games, len(botGames), counts.moves.Load(), counts.cutMoves, counts.cutButStored, counts.cutCreations)
}

func playUntilKilled(t *testing.T, server *apitest.Process, clients []*killClient, answers int64, delay time.Duration) {
	var playing sync.WaitGroup
	var answered atomic.Int64
	for _, client := range clients {
		playing.Go(func() {
			for client.step(server.Client) {
				if answered.Add(1) == answers {
					time.AfterFunc(delay, server.Kill)
				}
			}
		})
	}
	playing.Wait()
	assert.GreaterOrEqual(t, answered.Load(), answers, "the server failed before it was killed")
	server.Kill()
}

type killCounts struct {
	moves                                atomic.Int64
	cutMoves, cutButStored, cutCreations int
}

// scriptedGame is what a client knows of its game from the answers that it got.
type scriptedGame struct {
	script   *load.Script
	key      string
	created  *wire.Created // nil until that was answered
	answered int
}

func (g *scriptedGame) isOver() bool { return g.created != nil && g.answered == len(g.script.Moves) }

func (g *scriptedGame) move(seq int) apitest.Request {
	return apitest.Request{
		Method: http.MethodPost, Path: "/games/" + g.created.ID + "/moves",
		Token: *g.created.Tokens[g.script.Record.Moves[seq].Seat], Body: string(g.script.Moves[seq]),
	}
}

// checkStored returns how many moves the server has, which must be the script's first.
func (g *scriptedGame) checkStored(t *testing.T, server *apitest.Client) int {
	stored := apitest.Read[apitest.List[replay.Move]](server.Get("/games/"+g.created.ID+"/moves", ""), http.StatusOK).Data
	for seq := range stored {
		stored[seq].By, stored[seq].At = nil, nil
	}
	require.LessOrEqual(t, len(stored), len(g.script.Moves))
	require.Equal(t, g.script.Record.Moves[:len(stored)], stored)
	return len(stored)
}

// killClient plays one game after another, through every kill.
type killClient struct {
	t      *testing.T
	number int
	counts *killCounts
	games  []*scriptedGame
}

func (c *killClient) latest() *scriptedGame { return c.games[len(c.games)-1] }

// step sends the next request, and reports whether it was answered.
func (c *killClient) step(server *apitest.Client) bool {
	if c.games == nil || c.latest().isOver() {
		script, err := load.NewScript(engine.Games()[c.number%2], fmt.Sprint(c.number, ".", len(c.games)))
		if !assert.NoError(c.t, err) {
			return false
		}
		c.games = append(c.games, &scriptedGame{script: script, key: rand.Text()})
	}
	game := c.latest()
	if game.created == nil {
		game.created = try[wire.Created](c.t, server, http.StatusCreated, apitest.Request{
			Method: http.MethodPost, Path: "/games", Body: string(game.script.Create), Header: map[string]string{"Idempotency-Key": game.key},
		})
		return game.created != nil
	}
	view := try[struct{ Seq int }](c.t, server, http.StatusOK, game.move(game.answered))
	if view == nil {
		return false
	}
	game.answered++
	c.counts.moves.Add(1)
	return assert.Equal(c.t, game.answered, view.Seq)
}

// resume checks what the kill left of the game, and sends its last requests again.
func (c *killClient) resume(server *apitest.Client) {
	if c.games == nil {
		return
	}
	if game := c.latest(); game.created == nil {
		c.counts.cutCreations++
	} else {
		stored := game.checkStored(c.t, server)
		require.GreaterOrEqual(c.t, stored, game.answered, "an answered move was lost")
		require.LessOrEqual(c.t, stored, game.answered+1, "a move was made that nobody sent")
		c.counts.cutMoves++
		c.counts.cutButStored += stored - game.answered
		if game.answered > 0 {
			again := apitest.Read[wire.View](server.Do(game.move(game.answered-1)), http.StatusOK)
			require.Equal(c.t, stored, again.Seq, "a move was made twice")
		}
	}
	require.True(c.t, c.step(server))
}

// try returns nil if no whole answer came. It leaves out the check against Swagger,
// which would keep the server waiting for its clients.
func try[T any](t *testing.T, server *apitest.Client, status int, request apitest.Request) *T {
	response, err := server.Open(request)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	var answer T
	if err != nil || !assert.Equal(t, status, response.StatusCode, "%s", body) || !assert.NoError(t, json.Unmarshal(body, &answer)) {
		return nil
	}
	return &answer
}
