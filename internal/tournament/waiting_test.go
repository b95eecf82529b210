package tournament_test

import (
	"bufio"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func awaitMetric(t *testing.T, server *apitest.Server, line string) {
	t.Helper()
	require.Eventually(t, func() bool { return strings.Contains(string(server.Get("metrics", "").Body), "\n"+line+"\n") }, time.Minute, 2*time.Millisecond, line)
}

// The clock stands still, so only news can end these waits.
func TestWaitsEndWithNewsFromAnyServer(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	peer, cup := peerOf(server), organise(server, "solo", 1, named(2))
	during := func(token, path string, change func()) (answer *apitest.Response) {
		var waiting sync.WaitGroup
		awaitMetric(t, peer, "doudizhu_open_streams 0")
		waiting.Go(func() { answer = cup.Via(peer.Client).Get(token, path) })
		awaitMetric(t, peer, "doudizhu_open_streams 1")
		change()
		waiting.Wait()
		return answer
	}
	joined := during("", "?wait=60&after_version=0", func() { join(cup, "", fields{"name": "Cy"}) })
	assert.Equal(t, 3, apitest.Read[wire.Tournament](joined, http.StatusOK).EntrantCount)
	during(cup.Tokens[1], "/next?wait=60", func() { remove(cup, cup.Organiser, 1) }).Expect(http.StatusForbidden)
	during(cup.Tokens[0], "/next?wait=60", func() { cup.Start() }).Expect(http.StatusOK)
	during("", fmt.Sprint("?wait=60&after_version=", cup.View("").Version), func() { cup.PlayOut(cup.Tokens[0]) }).Expect(http.StatusOK)
	during(cup.Tokens[0], "/next?wait=60", func() { finish(cup) }).Expect(http.StatusNoContent)
}

func TestAPlayerHearsOfEachRoundOnce(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup, ann := organise(server, "duplicate", 1, named(2), fields{"rounds": 3}), server.Guest("Ann")
	join(cup, ann.Token, nil)
	stream, err := peerOf(server).Open(apitest.Request{Method: http.MethodGet, Path: "/me/events", Token: ann.Token})
	require.NoError(t, err)
	defer stream.Body.Close()
	lines := bufio.NewScanner(stream.Body)
	cup.Start()
	for round := 1; round <= 3; round++ {
		for lines.Text() != "event: round_started" {
			require.True(t, lines.Scan())
		}
		require.True(t, lines.Scan())
		assert.Equal(t, fmt.Sprintf(`data: {"tournament_id":%q,"round":%d}`, cup.ID, round), lines.Text())
		cup.Tables(append(cup.Tokens, ann.Token)...)[0].PlayAsSeats()
	}
}

func TestADuelsBotsWaitBehindPeoplesGames(t *testing.T) {
	t.Parallel()
	bots := pool.New(1, 0)
	server := apitest.Start(t, func(tables *table.Config, _ *handlers.Config) { tables.BotPool = bots })
	awaitJobs := func(jobs int) { awaitMetric(t, server, fmt.Sprint("doudizhu_bot_jobs ", jobs)) }
	block := func(place int) (release func()) {
		released := make(chan struct{})
		go func() { _ = bots.Run(t.Context(), pool.Ticket{}, func() error { <-released; return nil }) }()
		awaitJobs(place)
		return func() { close(released) }
	}
	release := block(1)
	cup := organise(server, "duel", 1, append([]fields{{"bot": "easy"}}, named(1)...)).Start()
	awaitJobs(2)
	withPeople := server.Create(fields{"rules": "one-deck", "seed": 1, "landlord": 0, "bid": 1, "seats": []fields{{"bot": "easy"}, {}, {}}})
	awaitJobs(3)
	defer block(4)()

	release()
	assert.Equal(t, 1, withPeople.Await(0).Seq)
	assert.Equal(t, 0, cup.Next(cup.Tokens[1]).View(1, "").Seq)
}

func TestSeveralServersMakeAndCountEachGameOnce(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	peer := peerOf(server)
	solo := organise(server, "solo", 1, named(1)).Start()
	var askers sync.WaitGroup
	games := make([]string, 8)
	for i := range games {
		askers.Go(func() { games[i] = solo.Via([]*apitest.Server{server, peer}[i%2].Client).Next(solo.Tokens[0]).ID })
	}
	askers.Wait()
	assert.Equal(t, strings.Repeat(games[0], len(games)), strings.Join(games, ""))

	bots := []fields{{"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}}
	duel, duplicate := organise(server, "duel", 1, bots[:5]).Via(peer.Client).Start(), organise(server, "duplicate", 2, bots, fields{"rounds": 3}).Start()
	for cup, games := range map[*apitest.Tournament]int{duel: 8, duplicate: 6} {
		for _, row := range cup.AwaitEnd().Standings {
			assert.Equal(t, games, row.Games)
		}
	}
	stored, err := server.Store.Count(t.Context(), "")
	require.NoError(t, err)
	assert.EqualValues(t, 1+20+12, stored)
	requireVerifies(t, server)
}
