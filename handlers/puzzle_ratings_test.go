package handlers_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestOnlyAFirstAttemptIsRated(t *testing.T) {
	server := apitest.Start(t)
	before, moves := server.Puzzle(holdBack, ""), server.Solution(holdBack)
	require.Equal(t, before, server.Puzzle(holdBack, ""), "a stranger changes no rating")
	ann := server.Account("Ann")
	assert.Equal(t, wire.Rating{Rating: 1500, Deviation: 350, Provisional: true}, ann.Player.PuzzleRating)
	for n := range len(moves) {
		assert.Nil(t, server.Attempt(ann.Token, holdBack, fields{"moves": moves[:n]}).FirstAttempt)
	}
	solved := server.Attempt(ann.Token, holdBack, fields{"moves": moves})
	own := rating.Initial.After(rating.Outcome{Par: float64(before.Rating), ParDeviation: 250, Share: 1, Won: true})
	its := rating.Rating{Value: float64(before.Rating), Deviation: 250, Volatility: 0.06}.After(rating.Outcome{Par: 1500, ParDeviation: 350, Share: 1})
	assert.True(t, solved.Rated)
	assert.Equal(t, &wire.FirstAttempt{Solved: true, Change: rating.Points(own.Value) - 1500, TriedAt: server.Clock.Now()}, solved.FirstAttempt)

	again := server.Attempt(ann.Token, holdBack, wrongTry)
	assert.Equal(t, []any{wire.AttemptFailed, false, solved.FirstAttempt}, []any{again.State, again.Rated, again.FirstAttempt})
	now := server.Puzzle(holdBack, ann.Token)
	assert.Equal(t, []any{rating.Points(its.Value), 1, 1, solved.FirstAttempt}, []any{now.Rating, now.Attempts, now.Solved, now.FirstAttempt})
	for _, path := range []string{"/me", "/players/" + ann.Player.ID} {
		account := apitest.Read[wire.Account](server.Get(path, ann.Token), http.StatusOK)
		assert.Equal(t, wire.Rating{Rating: rating.Points(own.Value), Deviation: rating.Points(own.Deviation), Games: 1, Provisional: true}, account.PuzzleRating)
		assert.Equal(t, ann.Player.Ratings, account.Ratings)
	}

	program := apitest.Read[wire.SignedIn](server.Post("/players", "", fields{"bot": true}), http.StatusCreated)
	assert.Greater(t, server.Attempt(program.Token, holdBack, fields{"moves": moves}).PlayerRating.Rating, 1500)
	assert.Equal(t, now, server.Puzzle(holdBack, ann.Token), "a program changes only its own rating")
}

func TestNoWayOfFindingOutIsFree(t *testing.T) {
	server := apitest.Start(t)
	solution := fields{"moves": server.Solution(holdBack)}
	for way, body := range map[string]fields{
		"a wrong move":                    wrongTry,
		"a wrong move later":              tried(playing("77"), playing("BR")),
		"an illegal move after the wrong": tried(playing("Q"), playing("KK")),
		"asking":                          showSolution,
	} {
		token := server.Guest("").Token
		failed := server.Attempt(token, holdBack, body)
		require.True(t, failed.Rated, way)
		assert.Negative(t, failed.FirstAttempt.Change, way)
		then := server.Attempt(token, holdBack, solution)
		assert.Equal(t, []any{wire.AttemptSolved, false, failed.PlayerRating}, []any{then.State, then.Rated, then.PlayerRating}, way)
	}
}

func TestAttemptsAtOnceOnTwoServersAreRatedOnce(t *testing.T) {
	first := apitest.Start(t)
	servers := []*apitest.Server{first, first.Another()}
	players := []wire.SignedIn{first.Guest(""), first.Guest(""), first.Guest("")}
	puzzles := []string{holdBack, "cclvhysoa7iujv24b6hv", "nrbvakm7uiymix2p6tcl", "cwipmmmubv33ckyrfcum", "7gxh7wtmpxqxc2pehwrs"}
	answers, _ := atOnce(60, func(i int) *apitest.Response {
		return servers[i%2].Post("/puzzles/"+puzzles[i%5]+"/attempts", players[i%3].Token, showSolution)
	})
	rated := 0
	for _, answer := range answers {
		if apitest.Read[wire.Attempt](answer, http.StatusOK).Rated {
			rated++
		}
	}
	assert.Equal(t, 15, rated)
	for _, id := range puzzles {
		assert.Equal(t, 3, first.Puzzle(id, "").Attempts)
	}
	for _, player := range players {
		assert.NoError(t, first.Store.VerifyPuzzleRating(t.Context(), player.Player.ID))
	}
}

func TestAnAttemptThatCannotBeRatedWholeIsNeitherKeptNorAnswered(t *testing.T) {
	server := apitest.Start(t)
	ann, behind := server.Guest(""), testdb.Connect(t, server.DB)
	server.Attempt(server.Guest("").Token, holdBack, wrongTry)
	testdb.Exec(t, behind, "CREATE UNIQUE INDEX spoil ON puzzle_ratings (attempts)") // which fails the transaction's second write
	server.Post("/puzzles/"+holdBack+"/attempts", ann.Token, wrongTry).Expect(http.StatusServiceUnavailable)
	testdb.Exec(t, behind, "DROP INDEX spoil")
	assert.True(t, server.Attempt(ann.Token, holdBack, wrongTry).Rated)
	assert.Equal(t, 2, server.Puzzle(holdBack, "").Attempts)
}

func TestAPuzzleRatingKeepsAGuestAndGoesWithItsPlayer(t *testing.T) {
	server := apitest.Start(t)
	ann := server.Guest("")
	server.Attempt(ann.Token, holdBack, wrongTry)
	rated := server.Puzzle(holdBack, "")
	server.Clock.Advance(31 * day)
	require.NoError(t, server.Players.Tidy(t.Context()))
	server.Do(apitest.Request{Method: http.MethodDelete, Path: "/me", Token: ann.Token}).Expect(http.StatusNoContent)
	assert.Empty(t, testdb.Column[string](t, testdb.Connect(t, server.DB), "SELECT player_id FROM puzzle_attempts UNION SELECT player_id FROM puzzle_ratings"))
	server.Restart()
	assert.Equal(t, rated, server.Puzzle(holdBack, ""))
}
