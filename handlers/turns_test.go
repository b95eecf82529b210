package handlers_test

import (
	"net/http"
	"net/netip"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/table"
)

// botQueue is a server with one core for bots. Its own client has limits too.
type botQueue struct {
	*apitest.Server
	t    *testing.T
	bots *pool.Pool
}

func startBotQueue(t *testing.T) botQueue {
	bots := pool.New(1, 0)
	return botQueue{t: t, bots: bots, Server: apitest.Start(t, func(tables *table.Config, api *handlers.Config) {
		tables.BotPool, api.TrustedProxies = bots, []netip.Prefix{localProxy}
		api.Limits = limit.New(limit.Config{Loopback: true}, tables.Clock)
	})}
}

func (q botQueue) awaitJobs(jobs int) {
	awaitMetric(q.t, q.Server, "doudizhu_bot_jobs "+strconv.Itoa(jobs))
}

// block queues a job that keeps the core, and so stops all that come after it.
func (q botQueue) block(place int) (release func()) {
	released := make(chan struct{})
	go func() { _ = q.bots.Run(q.t.Context(), pool.Ticket{}, func() error { <-released; return nil }) }()
	q.awaitJobs(place)
	return func() { close(released) }
}

var botLeads = plus(inPlay, fields{"seats": []fields{{"bot": "easy"}, {}, {}}})

func TestABotThatPlaysAPersonGoesBeforeGamesOfBots(t *testing.T) {
	server := startBotQueue(t)
	release := server.block(1)
	amongBots := server.Create(plus(inPlay, fields{"seats": []fields{{"bot": "easy"}, {"bot": "easy"}, {"bot": "easy"}}}))
	server.awaitJobs(2)
	withPeople := server.Create(botLeads)
	server.awaitJobs(3)
	defer server.block(4)()

	release()
	assert.Equal(t, 1, withPeople.Await(0).Seq)
	assert.Equal(t, 0, amongBots.View(nobody, "").Seq)
}

func TestOneClientsGamesShareItsTurnsEvenIfTheyWereMadeElsewhere(t *testing.T) {
	server := startBotQueue(t)
	older := server.Create(plus(inPlay, fields{"seats": []fields{{}, {"bot": "easy"}, {}}}))
	server.Restart()
	release := server.block(1)
	first := server.Create(botLeads)
	server.awaitJobs(2)
	older.Step()
	server.awaitJobs(3)
	anothers := server.Created(server.Do(apitest.Request{
		Method: http.MethodPost, Path: "/games", Body: botLeads, Header: map[string]string{"X-Forwarded-For": "192.0.2.1"},
	}))
	server.awaitJobs(4)
	defer server.block(5)()

	release()
	assert.Equal(t, 1, first.Await(0).Seq)
	assert.Equal(t, 1, anothers.Await(0).Seq)
	assert.Equal(t, 1, older.View(nobody, "").Seq, "its bot is behind the other client's")
}
