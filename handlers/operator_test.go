package handlers_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

const operatorKey = "the operator's own key"

func asOperator(server *apitest.Server, method, path, key string) *apitest.Response {
	return server.Do(apitest.Request{Method: method, Path: path, Header: map[string]string{"X-API-Key": key}})
}

func TestTheOperatorListsAndDeletesAnyGame(t *testing.T) {
	server := apitest.Start(t, func(_ *table.Config, api *handlers.Config) { api.OperatorKey = operatorKey })
	game := server.Create(inPlay)
	game.Step()
	for _, wrong := range []string{"", operatorKey + "!"} {
		asOperator(server, http.MethodGet, "/games?all=true", wrong).Refused(problem.Unauthorized)
		asOperator(server, http.MethodDelete, "/games/"+game.ID, wrong).Refused(problem.Unauthorized)
	}
	assert.Contains(t, string(asOperator(server, http.MethodGet, "/games?all=true", operatorKey).Body), game.ID)

	waiting := later(func() *apitest.Response { return game.Get(0, "?wait=60&until=my_turn") })
	awaitMetric(t, server, "doudizhu_open_streams 1")
	asOperator(server, http.MethodDelete, "/games/"+game.ID, operatorKey).Expect(http.StatusNoContent)
	waiting().Refused(problem.NotFound)
	asOperator(server, http.MethodDelete, "/games/"+game.ID, operatorKey).Refused(problem.NotFound)
	assert.Empty(t, dump(t, testdb.Connect(t, server.DB), "games", "seats", "moves"))
	assert.NotContains(t, server.Log.String(), operatorKey)
}

func TestADeletedRematchCanBeAskedForAgain(t *testing.T) {
	server := apitest.Start(t, func(_ *table.Config, api *handlers.Config) { api.OperatorKey = operatorKey })
	game := server.Create(inPlay)
	game.PlayOut()
	first := apitest.Read[wire.View](game.Post(0, "/rematch", nil), http.StatusOK)
	asOperator(server, http.MethodDelete, "/games/"+first.ID, operatorKey).Expect(http.StatusNoContent)
	assert.NotEqual(t, first.ID, apitest.Read[wire.View](game.Post(0, "/rematch", nil), http.StatusOK).ID)
}

func TestWithoutAKeyThereIsNoOperator(t *testing.T) {
	server := apitest.Start(t)
	asOperator(server, http.MethodGet, "/games?all=true", "").Refused(problem.Forbidden)
	asOperator(server, http.MethodDelete, "/games/"+server.Create(nil).ID, "").Refused(problem.Forbidden)
}

func TestTheKeyCanBeRequiredForMakingGames(t *testing.T) {
	server := apitest.Start(t, func(_ *table.Config, api *handlers.Config) { api.OperatorKey, api.RequireKey = operatorKey, true })
	game := server.Created(asOperator(server, http.MethodPost, "/games", operatorKey))
	game.Step()
	for _, path := range []string{"/games", "/replays", "/replays/" + game.ID + "/fork"} {
		assert.Contains(t, server.Post(path, "", nil).Refused(problem.Unauthorized), "X-API-Key")
	}
}

func TestMetricsHaveNoLabelThatAClientChose(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	game.View(0, "")
	server.Do(apitest.Request{Method: "INVENTED", Path: "/invented"}).Refused(problem.NotFound)
	awaitMetric(t, server, `doudizhu_requests_total{route="GET /api/v1/games/:id",status="200"} 1`)
	awaitMetric(t, server, `doudizhu_requests_total{route="none",status="404"} 1`)
	assert.NotRegexp(t, "(?i)invented|"+game.ID, string(server.Get("metrics", "").Body))
	server.Do(apitest.Request{Method: http.MethodGet, Path: "metrics", Header: map[string]string{"X-Forwarded-For": "192.0.2.1"}}).
		Refused(problem.Forbidden)
}

func TestOnlyNamedOriginsMayCallFromABrowser(t *testing.T) {
	allowed := func(server *apitest.Server, origin string) string {
		return server.Do(apitest.Request{Method: http.MethodOptions, Path: "/games", Header: map[string]string{
			"Origin": origin, "Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization,idempotency-key",
		}}).Header.Get("Access-Control-Allow-Origin")
	}
	server := apitest.Start(t, func(_ *table.Config, api *handlers.Config) { api.Origins = []string{"https://club.example"} })
	assert.Equal(t, "https://club.example", allowed(server, "https://club.example"))
	assert.Empty(t, allowed(server, "https://other.example"))
	assert.Empty(t, allowed(apitest.Start(t), "https://club.example"))
}
