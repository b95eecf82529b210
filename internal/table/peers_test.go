package table_test

import (
	"bufio"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// startPeers starts two servers on one clock, each with its own way to one PostgreSQL.
func startPeers(t *testing.T, firstDB, secondDB string) (first, second *apitest.Server) {
	first = apitest.Start(t)
	second = first.Another()
	for server, db := range map[*apitest.Server]string{first: firstDB, second: secondDB} {
		server.Stop()
		server.DB = db
		server.Resume()
	}
	return first, second
}

// peerStream is a spectator's stream, read for its ids.
type peerStream struct {
	t     *testing.T
	lines *bufio.Scanner
	seq   int
}

func openPeerStream(t *testing.T, game *apitest.Game) *peerStream {
	response, err := game.Client.Open(apitest.Request{Method: http.MethodGet, Path: "/games/" + game.ID + "/events"}) //nolint:bodyclose // at the test's end
	require.NoError(t, err)
	t.Cleanup(func() { response.Body.Close() })
	stream := &peerStream{t: t, lines: bufio.NewScanner(response.Body), seq: -1}
	stream.expectUpTo(0)
	return stream
}

// expectUpTo reads until the game is at a seq, and fails if a move is skipped or told twice.
func (s *peerStream) expectUpTo(seq int) {
	s.t.Helper()
	for s.seq < seq {
		require.True(s.t, s.lines.Scan(), "the stream ended at seq %d: %v", s.seq, s.lines.Err())
		if id, ok := strings.CutPrefix(s.lines.Text(), "id:"); ok {
			s.seq++
			require.Equal(s.t, strconv.Itoa(s.seq), strings.TrimSpace(id))
		}
	}
}

func TestWaitersWakeForChangesOnAnotherServer(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	here, there := startPeers(t, db, db)
	game := here.Create(`{"rules": "one-deck"}`)
	stream := openPeerStream(t, game.Via(there.Client))
	var polling sync.WaitGroup
	polling.Go(func() { assert.Equal(t, 5, game.Via(there.Client).View(0, "wait=60&after=4").Seq) })
	for seq := 1; seq <= 5; seq++ {
		game.Step()
		stream.expectUpTo(seq)
	}
	polling.Wait()
	for view := game.Step(); view.Phase != engine.PhaseFinished; view = game.Step() {
		game.Via(there.Client).Step()
	}
	stream.expectUpTo(len(game.PlayOut().Moves))

	deleted := here.Create(`{}`)
	stream = openPeerStream(t, deleted.Via(there.Client))
	_, err := here.Store.Delete(t.Context(), deleted.ID)
	require.NoError(t, err)
	for stream.lines.Scan() {
		continue
	}
	assert.NoError(t, stream.lines.Err(), "the stream ends with its game")
	assert.NotContains(t, here.Log.String()+there.Log.String(), "level=ERROR")
}

func TestAStreamMissesNothingWhileItsServerIsCutOff(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	network := testdb.NewRelay(t, db)
	here, there := startPeers(t, db, network.Address)
	game := here.Create(`{}`)
	stream := openPeerStream(t, game.Via(there.Client))
	game.Step()
	stream.expectUpTo(1)

	network.Sever()
	game.Step()
	game.Step()
	// Requests for one game wait in line, and must not each wait out the hang in turn,
	// which would outlast their client's patience.
	var asking sync.WaitGroup
	for range 40 {
		asking.Go(func() { assert.Equal(t, http.StatusServiceUnavailable, game.Via(there.Client).Get(0, "").Status) })
	}
	asking.Go(func() { assert.Equal(t, http.StatusServiceUnavailable, there.Post("/games", "", `{}`).Status) })
	there.Get("healthz", "").Refused(problem.Unavailable)
	asking.Wait()
	network.Mend()

	stream.expectUpTo(3)
	assert.Equal(t, 4, game.Via(there.Client).Step().Seq)
	game.Step()
	stream.expectUpTo(5)
	assert.Contains(t, there.Log.String(), "news from other servers is held up")
	assert.NotContains(t, there.Log.String(), testdb.Password)
}

func TestRacesBetweenServersHaveOneWinner(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	here, there := startPeers(t, db, db)
	race := func(request apitest.Request) (won []*apitest.Response) {
		answers := make([]*apitest.Response, 4)
		var racing sync.WaitGroup
		for i, server := range []*apitest.Server{here, there, here, there} {
			racing.Go(func() { answers[i] = server.Do(request) })
		}
		racing.Wait()
		for _, answer := range answers {
			if answer.Status != http.StatusConflict {
				won = append(won, answer)
			}
		}
		return won
	}
	for round := range 10 {
		created := race(apitest.Request{
			Method: http.MethodPost, Path: "/games", Body: `{"rules": "one-deck", "seats": [{}, {}, {"open": true}]}`,
			Header: map[string]string{"Idempotency-Key": "one key for round " + strconv.Itoa(round)},
		})
		require.Len(t, created, 4)
		game := here.Created(created[0])
		for _, again := range created {
			require.Equal(t, game, here.Created(again))
		}

		joined := race(apitest.Request{Method: http.MethodPost, Path: "/games/" + game.ID + "/join", Body: `{}`})
		require.Len(t, joined, 1)
		game.Tokens[2] = apitest.Read[wire.Joined](joined[0], http.StatusOK).Token

		turn := *game.View(0, "").Turn
		var racing sync.WaitGroup
		statuses := make([]int, 2)
		for i, server := range []*apitest.Server{here, there} {
			bid := map[string]any{"seq": 0, "action": "bid", "bid": i + 1}
			racing.Go(func() { statuses[i] = game.Via(server.Client).Post(turn, "/moves", bid).Status })
		}
		racing.Wait()
		assert.ElementsMatch(t, []int{http.StatusOK, http.StatusConflict}, statuses)
		assert.Equal(t, 1, game.View(0, "").Seq)
	}
}

func TestAServerTakesOverTheClocksAndBotsOfOneThatStops(t *testing.T) {
	t.Parallel()
	db := testdb.Postgres(t)
	stopping, survivor := startPeers(t, db, db)
	games := map[replay.By]*apitest.Game{
		replay.ByClock: stopping.Create(`{"turn_seconds": 3}`),
		replay.ByBot:   stopping.Create(`{"rules": "one-deck", "bot_pause_ms": 1000, "seats": [{"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}]}`),
	}
	stopping.Stop()
	survivor.Clock.Advance(3 * time.Second)
	for by, game := range games {
		game = game.Via(survivor.Client)
		game.View(apitest.Spectator, "wait=60&after=0")
		moves := apitest.Read[apitest.List[replay.Move]](game.Get(apitest.Spectator, "/moves"), http.StatusOK).Data
		require.Len(t, moves, 1)
		assert.Equal(t, by, *moves[0].By)
	}
}
