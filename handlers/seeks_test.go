package handlers_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

const seekOneDeck, seekBotsNow = `{"pool": "one-deck"}`, `{"pool": "one-deck", "bots_after": 0}`

func accountsNamed(server *apitest.Server, names ...string) (players []wire.SignedIn) {
	for _, name := range names {
		players = append(players, server.Account(name))
	}
	return players
}

func readSeek(server *apitest.Server, player wire.SignedIn, seek wire.Seek, query string) wire.Seek {
	return apitest.Read[wire.Seek](server.Get("/seeks/"+seek.ID+query, player.Token), http.StatusOK)
}

func giveUp(server *apitest.Server, player wire.SignedIn, seek wire.Seek) *apitest.Response {
	return server.Do(apitest.Request{Method: http.MethodDelete, Path: "/seeks/" + seek.ID, Token: player.Token})
}

// awaitGame reads a seek without a long poll, whose time would never be up on the test's clock.
func awaitGame(t *testing.T, server *apitest.Server, player wire.SignedIn, seek wire.Seek) *apitest.Game {
	require.Eventually(t, func() bool { seek = readSeek(server, player, seek, ""); return seek.GameID != nil }, 20*time.Second, 20*time.Millisecond)
	return server.GameOf(*seek.GameID, player)
}

func botsIn(view wire.View) (bots int) {
	for _, seat := range view.Seats {
		if seat.Bot != nil {
			bots++
		}
	}
	return bots
}

func TestThreeAccountsWhoSeekGetARatedGameWithoutHints(t *testing.T) {
	server := apitest.Start(t)
	players := accountsNamed(server, "Ann", "Bo", "Cy")
	first := server.Seek(players[0], `{"pool": " One-Deck "}`)
	assert.Equal(t, wire.Seek{ID: first.ID, Pool: "one-deck", Waiting: 1}, first)
	assert.Equal(t, 1, server.Seek(players[2], nil).Waiting, "the default pool is another queue")
	assert.Equal(t, 2, server.Seek(players[1], seekOneDeck).Waiting)
	woken := make(chan wire.Seek)
	go func() { woken <- readSeek(server, players[0], first, "?wait=60") }()

	last := server.Seek(players[2], seekOneDeck)
	require.NotNil(t, last.GameID)
	assert.Equal(t, last.GameID, (<-woken).GameID)
	game := server.GameOf(*last.GameID, players...)
	view := game.View(0, "")
	assert.Equal(t, []any{true, "one-deck", int64(30), false, 17}, []any{view.Rated, *view.Pool, *view.TurnSeconds, view.Hints, len(view.You.Hand)})
	for i, seat := range view.Seats {
		assert.Equal(t, []any{new(1500), (*int)(nil)}, []any{seat.Rating, seat.RatingChange})
		game.Get(i, "/hint").Refused(problem.HintsOff)
	}
	server.Get("/replays/"+game.ID+"/review", players[0].Token).Refused(problem.GameNotFinished)
	server.Post("/replays/"+game.ID+"/fork", players[0].Token, `{"step": 0}`).Refused(problem.GameNotFinished)
	assert.Contains(t, giveUp(server, players[0], first).Refused(problem.AlreadyMatched), game.ID)
}

func TestSeatsAreDrawnAtRandom(t *testing.T) {
	server := apitest.Start(t)
	ann, seats := server.Guest("Ann"), map[int]bool{}
	for range 60 {
		view := apitest.Read[wire.View](server.Get("/games/"+*server.Seek(ann, seekBotsNow).GameID, ann.Token), http.StatusOK)
		if seats[view.You.Seat] = true; len(seats) == 3 {
			break
		}
	}
	assert.Len(t, seats, 3)
}

func TestBotsTakeTheEmptySeatsAfterTheWaitAndTheGameIsNotRated(t *testing.T) {
	server := apitest.Start(t)
	players := accountsNamed(server, "Ann", "Bo", "Cy")
	patient := server.Seek(players[2], `{}`)
	ann := server.Seek(players[0], `{"bots_after": 20}`)
	assert.Equal(t, server.Clock.Now().Add(20*time.Second), *ann.BotsAt)
	server.Clock.Advance(10 * time.Second)
	bo := server.Seek(players[1], `{"bots_after": 20}`)
	assert.Nil(t, readSeek(server, players[0], ann, "").GameID)

	server.Clock.Advance(10 * time.Second)
	game := awaitGame(t, server, players[0], ann)
	view := game.View(apitest.Spectator, "")
	assert.Equal(t, []any{false, "two-deck", 2, false}, []any{view.Rated, *view.Pool, botsIn(view), view.Hints})
	assert.Equal(t, game.ID, *readSeek(server, players[1], bo, "").GameID)
	assert.Nil(t, readSeek(server, players[2], patient, "").GameID, "Cy did not ask for bots")
}

func TestANewSeekReplacesTheOld(t *testing.T) {
	server := apitest.Start(t)
	ann := server.Account("Ann")
	old := server.Seek(ann, seekOneDeck)
	for range 3 {
		again := server.Seek(ann, seekOneDeck)
		assert.Equal(t, wire.Seek{ID: again.ID, Pool: "one-deck", Waiting: 1}, again, "nobody is matched with themselves")
	}
	server.Get("/seeks/"+old.ID, ann.Token).Refused(problem.NotFound)
	assert.Equal(t, 2, botsIn(server.GameOf(*server.Seek(ann, seekBotsNow).GameID).View(apitest.Spectator, "")))
}

func TestAskingForBotsJustTooLateAnswersTheGameWithPeople(t *testing.T) {
	server := apitest.Start(t)
	players := accountsNamed(server, "Ann", "Bo", "Cy")
	game := server.Match("one-deck", players...)
	assert.Equal(t, game.ID, *server.Seek(players[0], seekBotsNow).GameID)

	server.Post("/games/"+game.ID+"/auto-play", players[0].Token, `{"on": true}`).Expect(http.StatusOK)
	assert.Nil(t, server.Seek(players[0], seekOneDeck).GameID, "she has left that table")
}

func TestASeekLapsesUnlessItIsRead(t *testing.T) {
	server := apitest.Start(t)
	ann, bo, cy := server.Guest("Ann"), server.Guest("Bo"), server.Guest("Cy")
	read, unread := server.Seek(ann, seekOneDeck), server.Seek(bo, seekOneDeck)
	server.Clock.Advance(89 * time.Second)
	assert.Equal(t, 2, readSeek(server, ann, read, "").Waiting)
	server.Clock.Advance(time.Second)
	server.Get("/seeks/"+unread.ID, bo.Token).Refused(problem.NotFound)
	giveUp(server, bo, unread).Refused(problem.NotFound)
	assert.Nil(t, server.Seek(cy, seekOneDeck).GameID)

	server.Restart()
	server.Clock.Advance(88 * time.Second)
	assert.Equal(t, 2, readSeek(server, ann, read, "").Waiting)
}

func TestOnlyItsPlayerReadsOrGivesUpASeek(t *testing.T) {
	server := apitest.Start(t)
	ann, bo := server.Guest("Ann"), server.Guest("Bo")
	seek := server.Seek(ann, seekOneDeck)
	server.Get("/seeks/"+seek.ID, "").Refused(problem.Unauthorized)
	server.Get("/seeks/"+seek.ID, bo.Token).Refused(problem.NotFound)
	server.Get("/seeks/%00", bo.Token).Refused(problem.NotFound)
	giveUp(server, bo, seek).Refused(problem.NotFound)

	ended := make(chan *apitest.Response)
	go func() { ended <- server.Get("/seeks/"+seek.ID+"?wait=60", ann.Token) }()
	giveUp(server, ann, seek).Expect(http.StatusNoContent)
	(<-ended).Refused(problem.NotFound)
	assert.Equal(t, 1, server.Seek(bo, seekOneDeck).Waiting)

	server.Do(apitest.Request{Method: http.MethodDelete, Path: "/me", Token: bo.Token}).Expect(http.StatusNoContent)
	assert.Equal(t, 1, server.Seek(ann, seekOneDeck).Waiting, "a deleted player seeks no more")
}

func TestABadSeekIsRefusedAndLeavesTheOldOne(t *testing.T) {
	server := apitest.Start(t)
	ann := server.Guest("Ann")
	seek := server.Seek(ann, seekOneDeck)
	server.Post("/seeks", "", seekOneDeck).Refused(problem.Unauthorized)
	for body, want := range map[string]string{
		`{"pool": "chess"}`: "two-deck", `{"bots_after": -1}`: "0 to 3600", `{"bots_after": 1e300}`: "0 to 3600", `{"rules": "one-deck"}`: "rules",
	} {
		assert.Contains(t, server.Post("/seeks", ann.Token, body).Refused(problem.BadRequest), want)
	}
	server.Get("/seeks/"+seek.ID+"?wait=61", ann.Token).Refused(problem.BadRequest)
	assert.Equal(t, seek, readSeek(server, ann, seek, ""))
}

func TestAccountsHoldOutBrieflyBeforeSittingWithGuests(t *testing.T) {
	server := apitest.Start(t)
	players, guest := accountsNamed(server, "Ann", "Bo", "Cy", "Di", "Ed"), server.Guest("Flo")
	waiting := server.Seek(guest, seekOneDeck)
	assert.True(t, server.Match("one-deck", players[:3]...).View(0, "").Rated)

	server.Seek(players[3], seekOneDeck)
	assert.Nil(t, server.Seek(players[4], seekOneDeck).GameID)
	server.Clock.Advance(3 * time.Second)
	view := awaitGame(t, server, guest, waiting).View(apitest.Spectator, "")
	assert.Equal(t, []any{false, 0, (*int)(nil)}, []any{view.Rated, botsIn(view), view.Seats[0].Rating})
}

func seekFrom(server *apitest.Server, player wire.SignedIn, header map[string]string) *apitest.Response {
	return server.Do(apitest.Request{Method: http.MethodPost, Path: "/seeks", Token: player.Token, Body: seekOneDeck, Header: header})
}

func TestAccountsAtOneAddressShareNoRatedGame(t *testing.T) {
	for _, c := range []struct {
		addresses      []string
		allowed, rated bool
	}{
		{[]string{"192.0.2.1", "192.0.2.2", "192.0.2.3"}, false, true},
		{[]string{"192.0.2.1", "192.0.2.2", "192.0.2.1"}, false, false},
		{[]string{"2001:db8::1", "2001:db8::2", "192.0.2.1"}, false, false},
		{[]string{"192.0.2.1", "192.0.2.1", "192.0.2.1"}, true, true},
	} {
		server := apitest.Start(t, func(_ *table.Config, api *handlers.Config) {
			api.TrustedProxies, api.RateSharedAddresses = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}, c.allowed
		})
		players, last := accountsNamed(server, "Ann", "Bo", "Cy"), wire.Seek{}
		for i, address := range c.addresses {
			last = apitest.Read[wire.Seek](seekFrom(server, players[i], map[string]string{"X-Forwarded-For": address}), http.StatusCreated)
		}
		server.Clock.Advance(3 * time.Second)
		assert.Equal(t, c.rated, awaitGame(t, server, players[2], last).View(apitest.Spectator, "").Rated, c)
		assert.Empty(t, testdb.Column[string](t, testdb.Connect(t, server.DB), "SELECT id FROM seeks WHERE address_hash IS NOT NULL"))
	}
}

func TestASeekIsGuardedLikeAnyNewGame(t *testing.T) {
	const key = "the operator's own key"
	locked := apitest.Start(t, func(_ *table.Config, api *handlers.Config) { api.OperatorKey, api.RequireKey = key, true })
	ann := locked.Guest("Ann")
	seekFrom(locked, ann, nil).Refused(problem.Unauthorized)
	seekFrom(locked, ann, map[string]string{"X-API-Key": key}).Expect(http.StatusCreated)

	server := apitest.Start(t, func(tables *table.Config, api *handlers.Config) {
		api.Limits = limit.New(limit.Config{GamesPerMinute: 4, Loopback: true}, tables.Clock)
	})
	ann = server.Guest("Ann")
	request := apitest.Request{
		Method: http.MethodPost, Path: "/seeks", Token: ann.Token, Body: seekBotsNow, Header: map[string]string{"Idempotency-Key": "a key of sixteen letters"},
	}
	first := apitest.Read[wire.Seek](server.Do(request), http.StatusCreated)
	assert.Equal(t, first, apitest.Read[wire.Seek](server.Do(request), http.StatusCreated))
	request.Body = seekOneDeck
	server.Do(request).Refused(problem.KeyReused)
	server.Seek(ann, seekOneDeck)
	server.Seek(ann, seekOneDeck)
	server.Post("/seeks", ann.Token, seekOneDeck).Refused(problem.RateLimited)
}

func TestTwoServersSeatEverybodyOnce(t *testing.T) {
	first := apitest.Start(t)
	servers := []*apitest.Server{first, first.Another()}
	players := make([]wire.SignedIn, 60)
	for i := range players {
		players[i] = first.Guest(fmt.Sprint("guest ", i))
	}
	var seeking sync.WaitGroup
	for _, player := range players {
		for _, server := range servers {
			seeking.Go(func() { server.Post("/seeks", player.Token, seekOneDeck) })
		}
	}
	seeking.Wait()
	behind := testdb.Connect(t, first.DB)
	require.Eventually(t, func() bool {
		return len(testdb.Column[string](t, behind, "SELECT id FROM seeks WHERE game_id IS NOT NULL")) == len(players)
	}, 20*time.Second, 20*time.Millisecond)
	assert.Equal(t, []string{"60 60 20"}, testdb.Column[string](t, behind,
		"SELECT count(*) || ' ' || count(DISTINCT player_id) || ' ' || count(DISTINCT game_id) FROM seats"))
	assert.NotContains(t, first.Log.String()+servers[1].Log.String(), "level=ERROR")
}
