package handlers_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

type botFunc func(*engine.View) engine.Move

func (f botFunc) Move(view *engine.View) engine.Move { return f(view) }

func TestAFailingBotNeverStallsAGame(t *testing.T) {
	server := apitest.Start(t, func(tables *table.Config, _ *handlers.Config) {
		tables.NewBot = func(name string) (bot.Bot, error) {
			return botFunc(func(view *engine.View) engine.Move {
				if name == "easy" {
					panic("out of ideas")
				}
				return engine.Move{Seat: view.Seat, Action: engine.ActionPlay, Cards: view.Hand}
			}), nil
		}
	})
	record := server.Create(plus(inPlay, fields{"seats": []fields{{"bot": "strong"}, {"bot": "easy"}, {"bot": "easy"}}})).PlayOut()
	assert.NoError(t, record.Verify())
	assert.Contains(t, server.Log.String(), "out of ideas")
	assert.Contains(t, server.Log.String(), "refused as not_a_play")
}

func TestBotsPauseIfTheGameAsks(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(plus(inPlay, fields{"bot_pause_ms": 5000, "seats": []fields{{"bot": "easy"}, {}, {}}}))
	awaitTimers(t, server, 1)
	advance(server, 4*time.Second)
	assert.Equal(t, 0, game.View(nobody, "").Seq)
	server.Clock.Advance(time.Second)
	assert.Equal(t, 1, game.Await(0).Seq)
}

func TestHintsAreRankedAndExplained(t *testing.T) {
	server := apitest.Start(t)
	hints := apitest.Read[apitest.List[wire.Hint]](server.Create(inPlay).Get(0, "/hint"), http.StatusOK).Data
	require.Greater(t, len(hints), 1)
	for _, hint := range hints {
		assert.NotEmpty(t, hint.Reason.Code)
		assert.NotEmpty(t, hint.Reason.Text)
		assert.InDelta(t, 0.5, *hint.Probability, 0.5)
		assert.InDelta(t, 0.5, *hint.WinChance, 0.5)
	}
	server.Create(plus(inPlay, fields{"hints": false})).Get(0, "/hint").Refused(problem.HintsOff)
}

func TestHintsAreStrongsWhileOthersWait(t *testing.T) {
	one := pool.New(1, 8)
	server := apitest.Start(t, func(tables *table.Config, _ *handlers.Config) { tables.BotPool = one })
	game, release, from := server.Create(inPlay), make(chan struct{}), make(chan string)
	go func() { _ = one.Offer(t.Context(), func() error { <-release; return nil }) }()
	awaitMetric(t, server, "doudizhu_bot_jobs 1")
	for range 2 {
		go func() { from <- apitest.Read[wire.HintList](game.Get(0, "/hint"), http.StatusOK).Bot }()
	}
	awaitMetric(t, server, "doudizhu_bot_jobs 3")
	close(release)
	assert.ElementsMatch(t, []string{"strong", "expert"}, []string{<-from, <-from})
}

func TestAFullPoolRefusesRequestsButQueuesBots(t *testing.T) {
	full := pool.New(1, 0)
	server := apitest.Start(t, func(tables *table.Config, api *handlers.Config) { tables.BotPool, api.Analysis = full, full })
	release := make(chan struct{})
	go func() { _ = full.Offer(t.Context(), func() error { <-release; return nil }) }()
	awaitMetric(t, server, "doudizhu_bot_jobs 1")

	game := server.Create(plus(inPlay, fields{"seats": []fields{{}, {"bot": "strong"}, {}}}))
	game.Get(0, "/hint").Refused(problem.Unavailable)
	refused := server.Post("/hands/solve", "", fields{"hands": []string{"3", "4"}})
	refused.Refused(problem.Unavailable)
	assert.Equal(t, "1", refused.Header.Get("Retry-After"))
	game.Move(0, playing("3"))
	awaitMetric(t, server, "doudizhu_bot_jobs 2")
	close(release)
	assert.Equal(t, 2, game.Await(1).Seq)
}
