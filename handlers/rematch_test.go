package handlers_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// askedBy plays a game out, and returns the rematch that one seat then asks for.
func askedBy(seat int, game *apitest.Game) *apitest.Game {
	game.PlayOut()
	next := apitest.Read[wire.View](game.Post(seat, "/rematch", nil), http.StatusOK)
	return &apitest.Game{Client: game.Client, ID: next.ID, Tokens: slices.Clone(game.Tokens)}
}

func TestASeatThatHasNotAcceptedCanBeOpenedOrGivenToABot(t *testing.T) {
	server := apitest.Start(t)
	first := server.Create(inPlayWithAway)
	next := askedBy(0, first)
	next.Post(1, "/free-seat", fields{"seat": 2}).Refused(problem.Forbidden)
	next.Post(0, "/free-seat", fields{"seat": 0}).Refused(problem.Forbidden)
	next.Post(0, "/free-seat", fields{"seat": 1, "bot": "nobody"}).Refused(problem.BadRequest)
	assert.Equal(t, 1, next.View(1, "").Series.Games, "a refusal changes nothing")

	assert.True(t, apitest.Read[wire.View](next.Post(0, "/free-seat", fields{"seat": 1}), http.StatusOK).Seats[1].Open)
	assert.Contains(t, first.Post(1, "/rematch", nil).Refused(problem.Unauthorized), "has been given up")
	next.Join(nil)
	next.Post(0, "/free-seat", fields{"seat": 1}).Refused(problem.Forbidden)
	server.Restart()
	dealt := apitest.Read[wire.View](next.Post(0, "/free-seat", fields{"seat": 2, "bot": "easy"}), http.StatusOK)
	assert.Equal(t, engine.PhaseBidding, dealt.Phase)
	assert.Equal(t, "easy", *dealt.Seats[2].Bot)
	next.Tokens[2] = ""
	record := next.PlayOut()
	assert.NoError(t, record.Verify())

	askedBy(0, server.Create(inPlay)).Post(0, "/free-seat", fields{"seat": 1}).Refused(problem.Forbidden)
}

func TestAStrangerInheritsNoScore(t *testing.T) {
	server := apitest.Start(t)
	bo := server.Guest("Bo")
	first := tableOf(server, bo, 1, inPlay)
	next := askedBy(0, first)
	server.Post("/games/"+next.ID+"/leave", bo.Token, nil).Expect(http.StatusOK)
	next.Join(fields{"name": "Stranger"})
	server.Post("/games/"+first.ID+"/rematch", bo.Token, nil).Refused(problem.Unauthorized)
	joined := next.View(1, "")
	assert.Equal(t, wire.Series{Scores: []int{0, 0, 0}}, joined.Series)
	assert.Nil(t, joined.Seats[1].PlayerID)

	first.Post(2, "/rematch", nil).Expect(http.StatusOK)
	scores := next.PlayOut().Result.Scores
	third := rematchOf(next)
	_, err := server.Store.Delete(t.Context(), first.ID)
	require.NoError(t, err)
	assert.Equal(t, wire.Series{Games: 1, Scores: scores}, third.View(0, "").Series, "a game that was not counted is not taken out")
}

func TestAPlayersTokenWorksInTheRematch(t *testing.T) {
	server := apitest.Start(t)
	bo, late := server.Guest("Bo"), server.Guest("Cy")
	first := tableOf(server, bo, 1, inPlay)
	next := askedBy(0, first)
	server.Post("/me/claims", late.Token, fields{"seats": []fields{{"game_id": first.ID, "token": first.Tokens[2]}}}).Expect(http.StatusOK)
	for seat, player := range map[int]wire.SignedIn{1: bo, 2: late} {
		accepted := apitest.Read[wire.View](server.Post("/games/"+first.ID+"/rematch", player.Token, nil), http.StatusOK)
		assert.Equal(t, seat, accepted.You.Seat)
		next.Tokens[seat] = player.Token
	}
	record := next.PlayOut()
	assert.NoError(t, record.Verify())
}

func TestAnAccountAcceptsARematchUnderItsPresentName(t *testing.T) {
	server := apitest.Start(t)
	for name, player := range map[string]wire.SignedIn{"Robert": server.Account("Bo"), "Gustav": server.Guest("Gus")} {
		first := tableOf(server, player, 1, inPlay)
		askedBy(0, first)
		patchMe(server, player.Token, fields{"name": name, "password": apitest.Password, "old_password": apitest.Password}).Expect(http.StatusOK)
		seat := apitest.Read[wire.View](first.Post(1, "/rematch", nil), http.StatusOK).Seats[1]
		assert.Equal(t, []*string{&name, new("person")}, []*string{seat.Name, seat.Account})
		assert.Equal(t, "Bo", *first.View(nobody, "").Seats[1].Name)
	}
}

func TestALateClaimBringsNoRematchIntoAClub(t *testing.T) {
	server := apitest.Start(t)
	for _, isOver := range []bool{false, true} {
		late := server.Guest("Cy")
		first := server.Create(plus(inPlay, fields{"collection": clubLabel}))
		first.PlayOut()
		next := rematchOf(first)
		if isOver {
			next.PlayOut()
		}
		server.Post("/me/claims", late.Token, fields{"seats": []fields{{"game_id": first.ID, "token": first.Tokens[2]}}}).Expect(http.StatusOK)
		first.Post(2, "/rematch", nil).Expect(http.StatusOK)
		next.PlayOut()
		rows, err := server.Store.Load(t.Context(), next.ID)
		require.NoError(t, err)
		assert.Equal(t, []bool{!isOver, !isOver}, []bool{rows.Seats[2].PlayerID.Valid, rows.Seats[2].Claimed})
		assert.NoError(t, server.Store.VerifyTally(t.Context(), rows))
	}
}
