package handlers_test

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

var localProxy = netip.MustParsePrefix("127.0.0.1/32")

func TestOnlyATrustedProxyNamesASubPath(t *testing.T) {
	base := func(server *apitest.Server, prefix string) string {
		answer := server.Do(apitest.Request{Method: http.MethodPost, Path: "/games", Header: map[string]string{"X-Forwarded-Prefix": prefix}})
		return strings.TrimSuffix(answer.Header.Get("Location"), "/api/v1/games/"+server.Created(answer).ID)
	}
	proxied := limited(t, limit.Config{}, localProxy)
	for prefix, want := range map[string]string{
		"/club/cards": "/club/cards", "/club/": "/club", "": "", "/": "", "club": "", "//other.example": "", `/\other.example`: "", "/..": "", `/a"b`: "",
	} {
		assert.Equal(t, want, base(proxied, prefix), prefix)
	}
	assert.Empty(t, base(apitest.Start(t), "/club"))
}

func TestAProxyThatNamesNoClientIsOneClientAndOneWarning(t *testing.T) {
	const warning = "sent no X-Forwarded-For"
	server := limited(t, limit.Config{RequestsPerSecond: 1}, localProxy)
	get := func(path, header string) *apitest.Response {
		return server.Do(apitest.Request{Method: http.MethodGet, Path: path, Header: map[string]string{header: "192.0.2.1"}})
	}
	get("/rules", "X-Forwarded-For").Expect(http.StatusOK)
	server.Get("metrics", "").Expect(http.StatusOK)
	server.Get("healthz", "").Expect(http.StatusOK)
	assert.NotContains(t, server.Log.String(), warning)

	for _, header := range []string{"X-Real-IP", "Via", "Forwarded", "X-Forwarded-Host"} {
		get("/rules", header).Expect(http.StatusOK)
		get("metrics", header).Refused(problem.Unauthorized)
	}
	get("/rules", "X-Real-IP").Refused(problem.RateLimited)
	server.Get("/rules", "").Expect(http.StatusOK)
	assert.Equal(t, 1, strings.Count(server.Log.String(), warning))
}

func TestMetricsTakeTheKeyAsABearerToken(t *testing.T) {
	server := limited(t, limit.Config{}, localProxy)
	scrape := func(header, value string) *apitest.Response {
		return server.Do(apitest.Request{Method: http.MethodGet, Path: "metrics", Header: map[string]string{"X-Forwarded-For": "192.0.2.1", header: value}})
	}
	scrape("Authorization", "Bearer "+operatorKey).Expect(http.StatusOK)
	scrape("Authorization", "bearer  "+operatorKey).Expect(http.StatusOK)
	scrape("X-API-Key", operatorKey).Expect(http.StatusOK)
	assert.Contains(t, scrape("Authorization", "Bearer wrong").Refused(problem.Unauthorized), "Authorization is not")
	for _, keyless := range []string{"", "Bearer", "Basic " + operatorKey} {
		scrape("Authorization", keyless).Refused(problem.Unauthorized)
	}
}
