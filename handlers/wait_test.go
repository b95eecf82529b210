package handlers_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestEachWaitEndsAtItsOwnCondition(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	poll := func(seat int, query string) func() *apitest.Response {
		return later(func() *apitest.Response { return game.Get(seat, "?wait=60&"+query) })
	}
	byVersion, bySeq := poll(nobody, "after_version=0"), poll(nobody, "after=0")
	byTurn, byEnd := poll(2, "until=my_turn&include=legal_moves"), poll(nobody, "after=9999")
	awaitMetric(t, server, "doudizhu_open_streams 4")

	game.Post(0, "/auto-play", fields{"on": true}).Expect(http.StatusOK)
	assert.Equal(t, 0, apitest.Read[wire.View](byVersion(), http.StatusOK).Seq)
	game.Step()
	assert.Equal(t, 1, apitest.Read[wire.View](bySeq(), http.StatusOK).Seq)
	game.Step()
	myTurn := apitest.Read[wire.View](byTurn(), http.StatusOK)
	assert.Equal(t, 2, *myTurn.Turn)
	assert.NotEmpty(t, myTurn.LegalMoves)
	game.PlayOut()
	assert.Equal(t, engine.PhaseFinished, apitest.Read[wire.View](byEnd(), http.StatusOK).Phase)
}

func TestAWaitThatRunsOutGivesTheView(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	started, answer := server.Clock.Now(), later(func() *apitest.Response { return game.Get(nobody, "?wait=2.5&after=0") })
	awaitTimers(t, server, 1)
	server.Clock.Advance(2500 * time.Millisecond)
	view := apitest.Read[wire.View](answer(), http.StatusOK)
	assert.Equal(t, 0, view.Seq)
	assert.Equal(t, 2500*time.Millisecond, view.ServerTime.Sub(started))
}

func TestShutdownAnswersThoseWhoWait(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	waiting := later(func() *apitest.Response { return game.Get(1, "?wait=60&until=my_turn") })
	awaitMetric(t, server, "doudizhu_open_streams 1")
	server.Stop()
	waiting().Expect(http.StatusOK)
}

func TestAClientNeedsOneRequestATurn(t *testing.T) {
	const query = "wait=60&until=my_turn&include=legal_moves"
	game := apitest.Start(t).Create(fields{"seed": "1", "seats": []fields{{"bot": "strong"}, {}, {"bot": "easy"}, {"bot": "random"}}})
	view := game.View(1, query)
	for view.Phase != engine.PhaseFinished {
		view = apitest.Read[wire.View](game.Post(1, "/moves?"+query, view.LegalMoves[0]), http.StatusOK)
	}
	for _, move := range game.PlayOut().Moves {
		assert.Equal(t, move.Seat != 1, *move.By == "bot")
	}
}
