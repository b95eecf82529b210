package handlers_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestTheLastJoinDealsWithEverySeatsEntropy(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(fields{"rules": "one-deck", "seed": "42", "seats": threeOpen})
	game.Join(fields{"name": " Ann ", "entropy": "red"})
	game.Join(fields{"name": "Gone", "entropy": "blue"})
	leaver := game.Tokens[1]
	left := apitest.Read[wire.View](game.Post(1, "/leave", nil), http.StatusOK)
	assert.Equal(t, wire.Player{Seat: 1, Open: true}, left.Seats[1].Player)
	assert.Nil(t, left.You)

	waiting := game.View(0, "")
	assert.Equal(t, engine.PhaseWaiting, waiting.Phase)
	assert.Equal(t, "Ann", *waiting.Seats[0].Name)
	assert.Empty(t, waiting.You.Hand)
	assert.Nil(t, waiting.Turn)
	game.Post(0, "/moves", passMove).Refused(problem.NotYourTurn)

	assert.Equal(t, 1, game.Join(nil))
	server.Restart()
	game.Join(fields{"entropy": "7"})
	server.Get("/games/"+game.ID, leaver).Refused(problem.Unauthorized)
	dealt := game.View(0, "")
	assert.Equal(t, engine.OneDeck().Shuffle("42", []string{"red", "7"}, 0).Hands[0].Indices(), dealt.You.Hand)
	assert.Equal(t, 5, dealt.Version)
	record := game.PlayOut()
	assert.Equal(t, "red", *record.Seats[0].Entropy)
	assert.NoError(t, record.Verify())
}

func TestAWaitingSetDealShowsNoCards(t *testing.T) {
	view := apitest.Start(t).Create(plus(inPlay, fields{"seats": []fields{{}, {}, {"open": true}}})).View(0, "include=legal_moves")
	assert.Empty(t, view.You.Hand)
	assert.Empty(t, view.LegalMoves)
	assert.Nil(t, view.Kitty)
}

func TestOfJoinsRacedForTheLastSeatOneWins(t *testing.T) {
	server := apitest.Start(t)
	clients := []*apitest.Client{server.Client, server.Another().Client}
	game := server.Create(fields{"seats": []fields{{}, {}, {"open": true}, {}}})
	_, statuses := atOnce(10, func(i int) *apitest.Response { return game.Via(clients[i%2]).Post(nobody, "/join", nil) })
	assert.Equal(t, map[int]int{http.StatusOK: 1, http.StatusConflict: 9}, statuses)
}

func TestASeatCanFillTheTableWithBots(t *testing.T) {
	game := apitest.Start(t).Create(fields{"seats": []fields{{"open": true}, {}, {"open": true}, {"bot": "easy"}}})
	game.Post(nobody, "/bots", nil).Refused(problem.Unauthorized)
	game.Post(1, "/bots", fields{"bot": "nobody"}).Refused(problem.BadRequest)
	view := apitest.Read[wire.View](game.Post(1, "/bots", fields{"bot": " Random"}), http.StatusOK)
	assert.Len(t, view.You.Hand, 25)
	assert.Equal(t, []string{"random", "random", "easy"}, []string{*view.Seats[0].Bot, *view.Seats[2].Bot, *view.Seats[3].Bot})
	record := game.PlayOut()
	assert.NoError(t, record.Verify())
}

func TestARematchWaitsForEveryPersonAndKeepsTheScore(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(plus(inPlay, fields{
		"seats": []fields{{"name": "Ann"}, {"name": "Bo"}, {"bot": "easy"}}, "options": fields{"spring": false}, "turn_seconds": 30,
	}))
	totals := []int{0, 0, 0}
	for played := 1; played <= 3; played++ {
		for seat, score := range game.PlayOut().Result.Scores {
			totals[seat] += score
		}
		finished := game.View(nobody, "")
		assert.Equal(t, wire.Series{Games: played, Scores: totals}, finished.Series)

		asks, statuses := atOnce(4, func(int) *apitest.Response { return game.Post(1, "/rematch", fields{"entropy": "mine"}) })
		require.Equal(t, map[int]int{http.StatusOK: 4}, statuses)
		asked := apitest.Read[wire.View](asks[3], http.StatusOK)
		assert.Equal(t, engine.PhaseWaiting, asked.Phase)
		assert.Equal(t, []bool{false, true, true}, []bool{asked.Seats[0].Ready, asked.Seats[1].Ready, asked.Seats[2].Ready})
		assert.Equal(t, asked.ID, *game.Await(finished.Version).NextGameID)
		server.Post("/games/"+asked.ID+"/join", "", nil).Refused(problem.TableFull)

		server.Restart()
		next := apitest.Read[wire.View](game.Post(0, "/rematch", nil), http.StatusOK)
		assert.Equal(t, asked.ID, next.ID)
		assert.Equal(t, engine.PhaseBidding, next.Phase)
		assert.EqualValues(t, "server", next.Source)
		assert.Equal(t, finished.Series, next.Series)
		assert.Equal(t, finished.Options, next.Options)
		assert.Equal(t, finished.TurnSeconds, next.TurnSeconds)
		assert.Equal(t, game.ID, *next.PreviousGameID)
		assert.NotEqual(t, finished.Commitment, next.Commitment)
		game.ID = next.ID
	}
	assert.Equal(t, "mine", *game.PlayOut().Seats[1].Entropy)
}

func TestATableThatEverybodyHasLeftGoesFromTheLobby(t *testing.T) {
	server := apitest.Start(t)
	assertLobby := func(want ...string) {
		t.Helper()
		for _, query := range []string{"open=true", "phase=waiting"} {
			var ids []string
			for _, game := range apitest.Read[apitest.List[struct{ ID string }]](server.Get("/games?"+query, ""), http.StatusOK).Data {
				ids = append(ids, game.ID)
			}
			assert.ElementsMatch(t, want, ids, query)
		}
	}
	hosted := server.Create(fields{"public": true, "seats": []fields{{}, {"open": true}, {"open": true}, {"bot": "easy"}}})
	unhosted := server.Create(fields{"public": true, "rules": "one-deck", "seats": threeOpen})
	guest := hosted.Join(nil)
	hosted.Post(0, "/leave", nil).Expect(http.StatusOK)
	unhosted.Post(unhosted.Join(nil), "/leave", nil).Expect(http.StatusOK)
	assertLobby(hosted.ID, unhosted.ID)

	hosted.Post(guest, "/leave", nil).Expect(http.StatusOK)
	askedBy(0, server.Create(plus(inPlay, fields{"public": true}))).Post(0, "/leave", nil).Expect(http.StatusOK)
	server.Restart()
	assertLobby(unhosted.ID)
	hosted.Join(nil)
	asThePageDoes := server.Create(fields{"public": true, "rules": "one-deck", "seats": threeOpen, "away_seconds": 60})
	assertLobby(hosted.ID, unhosted.ID, asThePageDoes.ID)
	asThePageDoes.Post(asThePageDoes.Join(nil), "/leave", nil).Expect(http.StatusOK)
	assertLobby(hosted.ID, unhosted.ID)
}
