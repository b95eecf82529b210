package handlers_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func rematchOf(game *apitest.Game) *apitest.Game {
	next := *game
	for seat := range game.Tokens {
		next.ID = apitest.Read[wire.View](game.Post(seat, "/rematch", nil), http.StatusOK).ID
	}
	return &next
}

func TestADeletedGameLeavesItsSeriesOnEveryServer(t *testing.T) {
	server := apitest.Start(t, func(_ *table.Config, api *handlers.Config) { api.OperatorKey = operatorKey })
	other := server.Another()
	first := server.Create(inPlay)
	scores := first.PlayOut().Result.Scores
	second := rematchOf(first)
	second.PlayOut()
	live := rematchOf(second)
	live.Step()
	wait := fmt.Sprint("?wait=60&after_version=", live.Via(other.Client).View(0, "").Version)
	woken := []*apitest.Server{server}
	if testdb.IsPostgres(server.DB) {
		woken = append(woken, other)
	}
	var polls []func() *apitest.Response
	for _, s := range woken {
		polls = append(polls, later(func() *apitest.Response { return live.Via(s.Client).Get(0, wait) }))
		awaitMetric(t, s, "doudizhu_open_streams 1")
	}

	asOperator(server, http.MethodDelete, "/games/"+second.ID, operatorKey).Expect(http.StatusNoContent)
	polls = append(polls, func() *apitest.Response { return live.Via(other.Client).Get(0, "") })
	for _, poll := range polls {
		view := apitest.Read[wire.View](poll(), http.StatusOK)
		assert.Equal(t, wire.Series{Games: 1, Scores: scores}, view.Series)
		assert.Equal(t, &first.ID, view.PreviousGameID)
	}
	assert.Equal(t, &live.ID, first.View(0, "").NextGameID)

	asOperator(other, http.MethodDelete, "/games/"+first.ID, operatorKey).Expect(http.StatusNoContent)
	scores = live.PlayOut().Result.Scores
	assert.Equal(t, wire.Series{Games: 1, Scores: scores}, live.View(0, "").Series)
	assert.Nil(t, live.View(0, "").PreviousGameID)
}
