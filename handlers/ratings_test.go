package handlers_test

import (
	"cmp"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func ratingOf(server *apitest.Server, player wire.SignedIn, pool string) wire.Rating {
	return apitest.Read[wire.Account](server.Get("/players/"+player.Player.ID, ""), http.StatusOK).Ratings[pool]
}

func historyOf(server *apitest.Server, player wire.SignedIn, query string) wire.RatingChangeList {
	return apitest.Read[wire.RatingChangeList](server.Get("/players/"+player.Player.ID+"/ratings?"+query, ""), http.StatusOK)
}

// leadersOf reads a whole leaderboard, two rows at a time.
func leadersOf(server *apitest.Server, query string) (leaders []wire.Leader) {
	for cursor := new(""); cursor != nil; {
		page := apitest.Read[wire.Leaderboard](server.Get("/leaderboard?limit=2&cursor="+*cursor+"&"+query, ""), http.StatusOK)
		leaders, cursor = append(leaders, page.Data...), page.NextCursor
	}
	return leaders
}

// playRated waits out any gap between the players' ratings.
func playRated(t *testing.T, server *apitest.Server, pool string, players ...wire.SignedIn) *apitest.Game {
	var last wire.Seek
	for _, player := range players {
		last = server.Seek(player, map[string]any{"pool": pool})
	}
	server.Clock.Advance(20 * time.Second)
	game := server.GameOf(awaitGame(t, server, players[len(players)-1], last).ID, players...)
	require.Equal(t, engine.PlayedOut, game.PlayOut().Result.Reason)
	return game
}

func requireRatingsVerify(t *testing.T, server *apitest.Server) {
	_, differing, err := server.Players.VerifyAll(t.Context(), func(err error) { t.Error(err) })
	require.NoError(t, err)
	require.Zero(t, differing)
	games := archive.Archive{Store: server.Store}
	_, _, err = games.VerifyAll(t.Context(), archive.Progress{Add: func(int) {}, Report: func(err error) { t.Error(err) }})
	require.NoError(t, err)
}

var unplayed = wire.Rating{Rating: 1500, Deviation: 350, Provisional: true}

func TestARatedGameMovesEachRatingOnceAndEverywhereAlike(t *testing.T) {
	seats := map[string]int{"one-deck": 3, "two-deck": 4, "wild": 3, "no-shuffle": 3}
	for pool := range seats {
		server := apitest.Start(t)
		players := accountsNamed(server, []string{"Ann", "Bo", "Cy", "Di"}[:seats[pool]]...)
		assert.Equal(t, map[string]wire.Rating{"one-deck": unplayed, "two-deck": unplayed, "wild": unplayed, "no-shuffle": unplayed}, players[0].Player.Ratings)
		game := server.Match(pool, players...)
		record := game.PlayOut()
		last := record.Moves[len(record.Moves)-1]
		view := game.Move(last.Seat, last) // sent again, as after a lost answer
		server.Restart()
		assert.Equal(t, view.Seats, game.View(last.Seat, "").Seats)

		leaders := leadersOf(server, "pool="+pool)
		require.Len(t, leaders, len(players))
		assert.True(t, slices.IsSortedFunc(leaders, func(a, b wire.Leader) int { return cmp.Compare(b.Rating.Rating, a.Rating.Rating) }))
		for _, player := range players {
			seat := slices.Index(game.Tokens, player.Token)
			score, change, now := view.Result.Scores[seat], *view.Seats[seat].RatingChange, ratingOf(server, player, pool)
			assert.Positive(t, score*change)
			assert.Equal(t, wire.Rating{Rating: 1500 + change, Deviation: now.Deviation, Games: 1, Provisional: true}, now)
			assert.Less(t, now.Deviation, 350)
			assert.Equal(t, []wire.RatingChange{{
				GameID: &game.ID, Pool: pool, FinishedAt: record.FinishedAt, Rating: now.Rating, Deviation: now.Deviation, Change: change, Score: score,
			}}, historyOf(server, player, "pool="+pool).Data)
			assert.Contains(t, leaders, wire.Leader{Player: player.Player.Identity, Rating: now, Wins: min(max(score, 0), 1), Score: int64(score)})
		}
		for other := range seats {
			assert.Equal(t, other == pool, len(leadersOf(server, "pool="+other)) > 0, "a game of %s in the pool %s", pool, other)
		}
		assert.Equal(t, leadersOf(server, "pool=two-deck"), leadersOf(server, ""))
		requireRatingsVerify(t, server)
	}
}

func TestAHistoryIsPagedAndAddsUp(t *testing.T) {
	server := apitest.Start(t)
	players := accountsNamed(server, "Ann", "Bo", "Cy")
	var games []*apitest.Game
	for range 3 {
		games = append(games, playRated(t, server, "one-deck", players...))
	}
	page := historyOf(server, players[0], "pool=one-deck&limit=2")
	rest := historyOf(server, players[0], "pool=one-deck&limit=2&cursor="+*page.NextCursor)
	assert.Nil(t, rest.NextCursor)
	history, rating := append(page.Data, rest.Data...), 1500
	require.Len(t, history, 3)
	for i, game := range games {
		assert.Equal(t, rating, *game.View(0, "").Seats[slices.Index(game.Tokens, players[0].Token)].Rating)
		rating += history[2-i].Change
		assert.Equal(t, []any{game.ID, rating}, []any{*history[2-i].GameID, history[2-i].Rating})
	}
	settled := ratingOf(server, players[0], "one-deck")
	server.Clock.Advance(100 * 24 * time.Hour)
	assert.Greater(t, ratingOf(server, players[0], "one-deck").Deviation, settled.Deviation)
	requireRatingsVerify(t, server)

	server.Get("/players/aaaaaaaaaaaaaaaaaaaa/ratings", "").Refused(problem.NotFound)
	server.Get("/players/"+players[0].Player.ID+"/ratings?cursor="+*page.NextCursor, "").Refused(problem.BadRequest)
}

// runOutTheClock lets the clock and auto-play finish a game.
func runOutTheClock(t *testing.T, server *apitest.Server, game *apitest.Game) (view wire.View) {
	require.Eventually(t, func() bool {
		server.Clock.Advance(time.Second)
		view = game.View(apitest.Spectator, "")
		return view.Phase == engine.PhaseFinished
	}, time.Minute, time.Millisecond)
	return view
}

func TestNobodyEscapesARatedGame(t *testing.T) {
	server := apitest.Start(t, func(tables *table.Config, _ *handlers.Config) { tables.AbandonAfter = 10 * time.Second })
	players := accountsNamed(server, "Ann", "Bo", "Cy")
	game := server.Match("one-deck", players...)
	game.Move(*game.View(0, "").Turn, `{"action": "bid", "bid": 3}`)
	server.Post("/games/"+game.ID+"/leave", players[1].Token, nil).Expect(http.StatusOK)
	server.Do(apitest.Request{Method: http.MethodDelete, Path: "/me", Token: players[2].Token}).Expect(http.StatusNoContent)

	view := runOutTheClock(t, server, game) // Ann just walks away
	require.Equal(t, engine.PlayedOut, view.Result.Reason)
	for _, player := range players[:2] {
		assert.Positive(t, (ratingOf(server, player, "one-deck").Rating-1500)*view.Result.Scores[slices.Index(game.Tokens, player.Token)])
	}
	deleted := view.Seats[slices.Index(game.Tokens, players[2].Token)]
	assert.Equal(t, []*int{nil, nil}, []*int{deleted.Rating, deleted.RatingChange})
	assert.Len(t, leadersOf(server, "pool=one-deck"), 2)
	requireRatingsVerify(t, server)
}

func TestOnlyTheMatchedGameItselfIsRated(t *testing.T) {
	server := apitest.Start(t)
	players := accountsNamed(server, "Ann", "Bo", "Cy")
	passed := server.Match("one-deck", players...)
	for view := passed.View(0, ""); view.Turn != nil; {
		view = passed.Move(*view.Turn, `{"action": "pass"}`)
	}
	assert.Equal(t, unplayed, ratingOf(server, players[0], "one-deck"))

	game := playRated(t, server, "one-deck", players...)
	before := leadersOf(server, "pool=one-deck")
	var next wire.View
	for seat := range game.Tokens {
		next = apitest.Read[wire.View](game.Post(seat, "/rematch", nil), http.StatusOK)
	}
	fork := server.Created(server.Post("/replays/"+game.ID+"/fork", players[0].Token, `{"step": 0, "seats": [{"me": true}, {}, {}]}`))
	for _, unrated := range []*apitest.Game{server.GameOf(next.ID, players...), fork} {
		unrated.PlayOut()
		view := unrated.View(0, "")
		assert.Equal(t, []any{false, (*string)(nil), (*int)(nil)}, []any{view.Rated, view.Pool, view.Seats[0].Rating})
	}
	server.Post("/replays", players[0].Token, string(server.Get("/replays/"+game.ID, "").Body)).Expect(http.StatusCreated)
	assert.Equal(t, before, leadersOf(server, "pool=one-deck"))
}

func TestRatingsOutlastTheirGameAndTheOtherPlayers(t *testing.T) {
	const key = "the operator's own key"
	server := apitest.Start(t, func(_ *table.Config, api *handlers.Config) { api.OperatorKey = key })
	players := accountsNamed(server, "Ann", "Bo", "Cy")
	first := playRated(t, server, "one-deck", players...)
	playRated(t, server, "one-deck", players...)
	before := ratingOf(server, players[0], "one-deck")

	server.Do(apitest.Request{Method: http.MethodDelete, Path: "/games/" + first.ID, Header: map[string]string{"X-API-Key": key}}).Expect(http.StatusNoContent)
	server.Do(apitest.Request{Method: http.MethodDelete, Path: "/me", Token: players[1].Token}).Expect(http.StatusNoContent)
	cy, err := server.Players.Find(t.Context(), "Cy")
	require.NoError(t, err)
	require.NoError(t, server.Players.Close(t.Context(), cy))

	leaders := leadersOf(server, "pool=one-deck")
	require.Len(t, leaders, 1)
	assert.Equal(t, before, leaders[0].Rating)
	assert.Nil(t, historyOf(server, players[0], "pool=one-deck").Data[1].GameID)
	left, err := server.Store.RatingChanges(t.Context(), players[1].Player.ID, "one-deck", 9, 9)
	require.NoError(t, err)
	assert.Empty(t, left)
	requireRatingsVerify(t, server)
}

func TestBotAccountsMeetOnlyEachOtherAndHaveTheirOwnLeaderboard(t *testing.T) {
	server := apitest.Start(t)
	var bots []wire.SignedIn
	for _, name := range []string{"Hal", "Robby", "Gort"} {
		body := map[string]any{"name": name, "password": apitest.Password, "bot": true}
		bots = append(bots, apitest.Read[wire.SignedIn](server.Post("/players", "", body), http.StatusCreated))
	}
	ann := server.Account("Ann")
	seek := server.Seek(ann, seekOneDeck)
	server.Seek(bots[0], seekOneDeck)
	server.Clock.Advance(time.Minute)
	assert.Equal(t, "bot", *playRated(t, server, "one-deck", bots[1], bots[0], bots[2]).View(0, "").Seats[0].Account)
	assert.Equal(t, seek, readSeek(server, ann, seek, ""))
	assert.Empty(t, leadersOf(server, "pool=one-deck"))
	leaders := leadersOf(server, "pool=one-deck&bots=true")
	require.Len(t, leaders, 3)
	assert.True(t, leaders[0].Player.Bot)
}

func TestALeaderboardRefusesWhatItWouldIgnore(t *testing.T) {
	server := apitest.Start(t)
	for query, want := range map[string]string{
		"pool=chess": "two-deck", "sort=score": "needs a collection", "from=2026-01-01": "needs a collection", "bots=perhaps": "true", "cursor=x": "cursor",
		"limit=1001": "1000", "collection=": "16", "collection=" + clubLabel + "&pool=one-deck": "use rules", "collection=" + clubLabel + "&sort=name": "wins",
	} {
		assert.Contains(t, server.Get("/leaderboard?"+query, "").Refused(problem.BadRequest), want, query)
	}
}

func TestAPlayerGetsNoAdviceWhileTheirRatedGameIsOn(t *testing.T) {
	server := apitest.Start(t, func(_ *table.Config, api *handlers.Config) {
		api.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	})
	players, unrated := accountsNamed(server, "Ann", "Bo", "Cy"), server.Guest("Di")
	game := server.Match("one-deck", players...)
	server.Seek(unrated, seekBotsNow)
	questions := map[string]any{"/hands/advise": atARealTable(), "/hands/solve": `{"rules": "one-deck", "hands": ["3", "4"]}`}
	ask := func(path, token string) *apitest.Response {
		afar := map[string]string{"X-Forwarded-For": "192.0.2.1"}
		return server.Do(apitest.Request{Method: http.MethodPost, Path: path, Token: token, Body: questions[path], Header: afar})
	}
	for path, question := range questions {
		assert.Contains(t, ask(path, players[0].Token).Refused(problem.HintsOff), "rated game")
		ask(path, unrated.Token).Expect(http.StatusOK)
		ask(path, "ddz_ended").Expect(http.StatusOK)
		server.Post(path, players[0].Token, question).Expect(http.StatusOK) // from loopback
	}
	game.PlayOut()
	for path := range questions {
		ask(path, players[0].Token).Expect(http.StatusOK)
	}
}

func TestGamesOfTheSamePlayersThatEndTogetherAllCount(t *testing.T) {
	first := apitest.Start(t)
	servers, players := []*apitest.Server{first, first.Another()}, accountsNamed(first, "Ann", "Bo", "Cy")
	games := make([]*apitest.Game, 6)
	for i := range games {
		games[i] = first.Match("one-deck", players...).Via(servers[i%2].Client)
		for _, player := range players {
			giveUp(first, player, first.Seek(player, `{"pool": "two-deck"}`)).Expect(http.StatusNoContent) // frees them to seek again
		}
	}
	var playing sync.WaitGroup
	for _, game := range games {
		playing.Go(func() { assert.Equal(t, engine.PlayedOut, game.PlayOut().Result.Reason) })
	}
	playing.Wait()
	for _, player := range players {
		want := 1500
		for _, change := range historyOf(first, player, "pool=one-deck").Data {
			want += change.Change
		}
		got := ratingOf(first, player, "one-deck")
		assert.Equal(t, []int{want, len(games)}, []int{got.Rating, got.Games})
	}
	requireRatingsVerify(t, first)
}
