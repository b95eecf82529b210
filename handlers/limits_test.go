package handlers_test

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
)

func limited(t *testing.T, limits limit.Config, proxies ...netip.Prefix) *apitest.Server {
	return apitest.Start(t, func(tables *table.Config, api *handlers.Config) {
		api.Limits, api.TrustedProxies, api.OperatorKey = limit.New(limits, tables.Clock), proxies, operatorKey
	})
}

func reasonOf(refusal *apitest.Response, status int) string {
	return apitest.Read[struct{ Reason string }](refusal, status).Reason
}

func TestRequestsAreCountedForEachClientBehindATrustedProxy(t *testing.T) {
	from := func(server *apitest.Server, forwardedFor string) (served int) {
		for range 6 {
			request := apitest.Request{Method: http.MethodGet, Path: "/rules", Header: map[string]string{"X-Forwarded-For": forwardedFor}}
			if server.Do(request).Status == http.StatusOK {
				served++
			}
		}
		return served
	}
	proxied := limited(t, limit.Config{RequestsPerSecond: 1}, netip.MustParsePrefix("127.0.0.0/8"))
	assert.Equal(t, 4, from(proxied, "192.0.2.1"))
	assert.Equal(t, 0, from(proxied, "192.0.2.9, 192.0.2.1"), "only the proxy's own entry counts")
	assert.Equal(t, 0, from(proxied, "192.0.2.1:5555, 127.0.0.2"), "a port and a second proxy change nothing")
	assert.Equal(t, 4, from(proxied, "unknown"))
	assert.Equal(t, 4, from(proxied, "2001:db8::1"))
	assert.Equal(t, 0, from(proxied, "2001:db8::2"), "a /64 is one client")
	assert.Equal(t, 6, from(proxied, ""), "loopback has no limits")
	proxied.Clock.Advance(2 * time.Second)
	assert.Equal(t, 2, from(proxied, "192.0.2.1"))

	direct := limited(t, limit.Config{RequestsPerSecond: 1, Loopback: true})
	assert.Equal(t, 4, from(direct, "192.0.2.1"))
	assert.Equal(t, 0, from(direct, "192.0.2.2"), "nobody is trusted by default")
	direct.Get("healthz", "").Expect(http.StatusOK)
	asOperator(direct, http.MethodGet, "/rules", operatorKey).Expect(http.StatusOK)
}

func TestGamesMadeAreLimited(t *testing.T) {
	server := limited(t, limit.Config{GamesPerMinute: 2, Loopback: true})
	server.Create(nil)
	server.Post("/games", "", "a refusal costs nothing").Refused(problem.BadRequest)
	game := server.Create(inPlay)
	refused := server.Post("/games", "", nil)
	assert.Contains(t, refused.Refused(problem.RateLimited), "2 games a minute")
	assert.Equal(t, "30", refused.Header.Get("Retry-After"))
	server.Post("/replays", "", "").Refused(problem.RateLimited)
	game.Step()
	server.Clock.Advance(30 * time.Second)
	server.Create(nil)
}

func TestGamesMadeAtOnceKeepToTheLimit(t *testing.T) {
	server := limited(t, limit.Config{GamesPerMinute: 30, Loopback: true})
	_, statuses := atOnce(150, func(int) *apitest.Response { return server.Post("/games", "", nil) })
	assert.Equal(t, map[int]int{http.StatusCreated: 30, http.StatusTooManyRequests: 120}, statuses)
}

func TestOpenStreamsAreLimited(t *testing.T) {
	server := limited(t, limit.Config{Streams: 1, Loopback: true})
	game := server.Create(inPlay)
	stream := follow(t, game, nobody, "")
	game.Get(0, "/events").Refused(problem.RateLimited)
	game.Post(0, "/moves?wait=1&after=0", playing("3")).Refused(problem.RateLimited)
	assert.Equal(t, 0, game.View(0, "").Seq)
	stream.untilView()
	awaitMetric(t, server, "doudizhu_open_streams 0")
	game.View(0, "wait=1&until=my_turn")
}

func TestComputingTimeIsLimited(t *testing.T) {
	server := limited(t, limit.Config{CPUPerMinute: time.Microsecond, Loopback: true})
	game := server.Create(inPlay)
	game.Get(0, "/hint").Expect(http.StatusOK)
	assert.Contains(t, server.Post("/hands/solve", "", fields{"hands": []string{"3", "4"}}).Refused(problem.RateLimited), "computing")
	server.Post("/hands/arrange", "", fields{"hand": "3"}).Refused(problem.RateLimited)
	game.Step()
}

func TestARefusedImportIsCharged(t *testing.T) {
	server := limited(t, limit.Config{CPUPerMinute: time.Microsecond, Loopback: true})
	nonsense := strings.Repeat("x", 100_000) + ": 1"
	assert.Equal(t, "text_too_large", reasonOf(server.Post("/replays", "", nonsense), http.StatusUnprocessableEntity))
	assert.Equal(t, "too_much_computing", reasonOf(server.Post("/replays", "", nonsense), http.StatusTooManyRequests))
}
