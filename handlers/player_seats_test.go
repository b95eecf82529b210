package handlers_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// seatedGame makes a public game whose seat 0 is the player's, and is played with their token.
func seatedGame(server *apitest.Server, player wire.SignedIn) *apitest.Game {
	server.Clock.Advance(time.Second)
	game := server.Created(server.Post("/games", player.Token, fields{"rules": "one-deck", "public": true, "seats": []fields{{"me": true}, {}, {}}}))
	game.Tokens[0] = player.Token
	return game
}

func myGames(server *apitest.Server, token, query string) (ids []string) {
	for _, game := range apitest.Read[apitest.List[struct{ ID string }]](server.Get("/me/games"+query, token), http.StatusOK).Data {
		ids = append(ids, game.ID)
	}
	return ids
}

func TestAPlayersTokenIsTheirSeatsInEveryGameAndASpectatorsElsewhere(t *testing.T) {
	server := apitest.Start(t)
	ann, bo := server.Account("Ann"), server.Account("Bo")
	game := seatedGame(server, ann)
	view := game.View(0, "")
	assert.Equal(t, 0, view.You.Seat)
	assert.Equal(t, []string{"Ann", ann.Player.ID, "person"}, []string{*view.Seats[0].Name, *view.Seats[0].PlayerID, *view.Seats[0].Account})
	assert.Nil(t, view.Seats[1].PlayerID)
	assert.Nil(t, apitest.Read[wire.View](server.Get("/games/"+game.ID, bo.Token), http.StatusOK).You)
	server.Post("/games/"+game.ID+"/moves", bo.Token, passMove).Refused(problem.Unauthorized)

	game.PlayOut()
	next := apitest.Read[wire.View](game.Post(0, "/rematch", nil), http.StatusOK)
	assert.Equal(t, &ann.Player.ID, next.Seats[0].PlayerID)
	assert.Equal(t, 0, next.You.Seat)
}

func TestMeIsOneSeatOfAPlayer(t *testing.T) {
	server := apitest.Start(t)
	me := fields{"me": true}
	server.Post("/games", "", fields{"rules": "one-deck", "seats": []fields{me, {}, {}}}).Refused(problem.Unauthorized)
	token := server.Guest("").Token
	for _, seats := range [][]fields{{me, me, {}}, {plus(me, fields{"bot": "easy"}), {}, {}}, {plus(me, fields{"open": true}), {}, {}}} {
		server.Post("/games", token, fields{"rules": "one-deck", "seats": seats}).Refused(problem.BadRequest)
	}
}

func TestJoiningAgainAnswersTheSameSeat(t *testing.T) {
	server := apitest.Start(t)
	servers, ann := []*apitest.Server{server, server.Another()}, server.Account("Ann")
	game := server.Create(fields{"rules": "one-deck", "seats": threeOpen})
	join := func(i int) *apitest.Response {
		return servers[i%2].Post("/games/"+game.ID+"/join", ann.Token, fields{"name": "Somebody else"})
	}
	answers, _ := atOnce(6, join)
	assert.Equal(t, []int{1, 2}, []int{game.Join(nil), game.Join(fields{"name": "Ann"})})
	for _, answer := range append(answers, join(0)) {
		joined := apitest.Read[wire.Joined](answer, http.StatusOK)
		assert.Equal(t, 0, apitest.Read[wire.View](server.Get("/games/"+game.ID, joined.Token), http.StatusOK).You.Seat)
	}
	seats := game.View(nobody, "").Seats
	assert.Equal(t, "Ann", *seats[0].Name, "an account sits under its own name")
	assert.Nil(t, seats[2].Account, "and whoever borrows it is not marked as an account")
}

func TestMyGamesAreEveryGameInWhichISat(t *testing.T) {
	server := apitest.Start(t)
	ann := server.Guest("Ann")
	own := seatedGame(server, ann)
	own.PlayOut()
	server.Clock.Advance(time.Second)
	invited := server.Create(fields{"rules": "one-deck", "seats": threeOpen})
	server.Post("/games/"+invited.ID+"/join", ann.Token, nil).Expect(http.StatusOK)
	server.Create(fields{"rules": "one-deck", "public": true, "seats": []fields{{"name": "Ann"}, {}, {}}})

	assert.Equal(t, []string{invited.ID, own.ID}, myGames(server, ann.Token, ""))
	assert.Equal(t, []string{own.ID}, myGames(server, ann.Token, "?phase=finished"))
	assert.Empty(t, myGames(server, ann.Token, "?rules=two-deck"))
	server.Get("/me/games", "").Refused(problem.Unauthorized)
	server.Get("/me/games", own.Tokens[1]).Refused(problem.Unauthorized)
}

func TestASeatIsClaimedOnProofOfItsToken(t *testing.T) {
	server := apitest.Start(t)
	ann, bo := server.Guest(""), server.Guest("")
	finished, live, other := server.Create(inPlay), server.Create(inPlay), server.Create(inPlay)
	finished.PlayOut()
	claim := func(player wire.SignedIn, seats ...wire.Claim) []string {
		return apitest.Read[wire.Claimed](server.Post("/me/claims", player.Token, wire.Claims{Seats: seats}), http.StatusOK).GameIDs
	}
	held := []wire.Claim{
		{GameID: finished.ID, Token: finished.Tokens[1]}, {GameID: live.ID, Token: live.Tokens[0]},
		{GameID: other.ID, Token: live.Tokens[0]}, {GameID: other.ID}, {GameID: "gone", Token: "x"}, {GameID: ann.Player.ID, Token: "x"},
	}
	for range 2 {
		assert.Equal(t, []string{finished.ID, live.ID}, claim(ann, held...))
	}
	assert.Empty(t, claim(bo, held...), "they are Ann's")
	assert.Empty(t, claim(ann, wire.Claim{GameID: live.ID, Token: live.Tokens[1]}), "she has a seat there")
	assert.ElementsMatch(t, []string{finished.ID, live.ID}, myGames(server, ann.Token, ""))

	live.Move(0, playing("3"))
	assert.Equal(t, 0, apitest.Read[wire.View](server.Get("/games/"+live.ID, ann.Token), http.StatusOK).You.Seat)
	assert.True(t, apitest.Read[struct{ OK bool }](server.Get("/replays/"+finished.ID+"/verify", ""), http.StatusOK).OK)
	server.Post("/me/claims", ann.Token, wire.Claims{Seats: slices.Repeat(held[:1], 201)}).Refused(problem.BadRequest)
}

func TestAPlayerDownloadsTheirFinishedGames(t *testing.T) {
	server := apitest.Start(t)
	ann := server.Account("Ann")
	assert.Empty(t, server.Get("/replays/export", ann.Token).Expect(http.StatusOK).Body)
	first, second := seatedGame(server, ann).PlayOut(), seatedGame(server, ann).PlayOut()
	seatedGame(server, ann)
	seatedGame(server, server.Guest("")).PlayOut()

	var records []replay.Record
	elsewhere := apitest.Start(t)
	bo := elsewhere.Account("Ann")
	for line := range bytes.Lines(server.Get("/replays/export", ann.Token).Expect(http.StatusOK).Body) {
		var record replay.Record
		require.NoError(t, json.Unmarshal(line, &record))
		records = append(records, record)
		elsewhere.Post("/replays", bo.Token, string(line)).Expect(http.StatusCreated)
	}
	assert.Equal(t, []replay.Record{second, first}, records)
	assert.Empty(t, myGames(elsewhere, bo.Token, ""), "a name in an imported record is nobody's")
	server.Get("/replays/export", "").Refused(problem.Unauthorized)
}
