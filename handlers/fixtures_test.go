package handlers_test

import (
	"maps"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

type fields = map[string]any

const nobody = apitest.Spectator

var (
	passMove  = fields{"action": "pass"}
	threeOpen = []fields{{"open": true}, {"open": true}, {"open": true}}
)

func playing(cards any) fields { return fields{"action": "play", "cards": cards} }

func plus(base, more fields) fields {
	sum := maps.Clone(base)
	maps.Copy(sum, more)
	return sum
}

// plainDeal is one deck, dealt so that tests can name what each seat holds.
var plainDeal = fields{
	"hands": []string{"333 44 55 66 77 8 99 TT J", "3 44 55 66 77 888 99 TT J", "JJ QQQQ KKKK AAAA 222"},
	"kitty": "2BR",
}

// inBidding and inPlay are bodies for POST /games. Seat 0 moves first in both.
var (
	inBidding = fields{"rules": "one-deck", "deal": plainDeal}
	inPlay    = fields{"rules": "one-deck", "deal": plus(plainDeal, fields{"landlord": 0, "bid": 2})}
)

// atOnce makes n requests together, and counts their statuses.
func atOnce(n int, request func(i int) *apitest.Response) (responses []*apitest.Response, statuses map[int]int) {
	responses, statuses = make([]*apitest.Response, n), map[int]int{}
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { responses[i] = request(i) })
	}
	group.Wait()
	for _, response := range responses {
		statuses[response.Status]++
	}
	return responses, statuses
}

// later starts a request, and gives its answer when asked.
func later(request func() *apitest.Response) func() *apitest.Response {
	answer := make(chan *apitest.Response, 1)
	go func() { answer <- request() }()
	return func() *apitest.Response { return <-answer }
}

// awaitTimers returns once n timers run beside the sweep's ticker, so that moving
// the clock cannot slip in before one is set.
func awaitTimers(t *testing.T, server *apitest.Server, n int) {
	require.NoError(t, server.Clock.BlockUntilContext(t.Context(), n+1))
}

// awaitMetric returns once the server's metrics have a line, such as "doudizhu_open_streams 1".
func awaitMetric(t *testing.T, server *apitest.Server, line string) {
	t.Helper()
	require.Eventually(t, func() bool {
		page := server.Get("metrics", "")
		return page.Status == http.StatusOK && strings.Contains(string(page.Body), "\n"+line+"\n")
	}, time.Minute, 2*time.Millisecond, line)
}
