package handlers_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

var onAClock = plus(inPlay, fields{"turn_seconds": 30})

// advance moves the clock on, and returns once a sweep has seen the new time: it
// makes a game whose own clock runs out just then.
func advance(server *apitest.Server, by time.Duration) {
	server.Clock.Advance(by - time.Second)
	canary := server.Create(plus(inPlay, fields{"turn_seconds": 1}))
	server.Clock.Advance(time.Second)
	canary.Await(0)
}

func TestTheClockMovesForASeatThatRunsOutOfTime(t *testing.T) {
	server := apitest.Start(t)
	game, unclocked := server.Create(onAClock), server.Create(inPlay)
	assert.Equal(t, server.Clock.Now().Add(30*time.Second), *game.View(nobody, "").Deadline)
	assert.Nil(t, unclocked.View(nobody, "").Deadline)
	advance(server, 29*time.Second)
	assert.Equal(t, 0, game.View(nobody, "").Seq)

	server.Clock.Advance(time.Second)
	view := game.Await(0)
	assert.Equal(t, replay.ByClock, *view.ToBeat.By)
	assert.Equal(t, server.Clock.Now().Add(30*time.Second), *view.Deadline)
	assert.Equal(t, 0, unclocked.View(nobody, "").Version)
}

func TestTwoMissedTurnsInARowTurnAutoPlayOn(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(onAClock)
	othersPass := func() wire.View {
		game.Move(1, passMove)
		return game.Move(2, passMove)
	}
	miss := func(seen wire.View) bool {
		server.Clock.Advance(30 * time.Second)
		return game.Await(seen.Version).Seats[0].AutoPlay
	}
	assert.False(t, miss(game.View(0, "")))
	othersPass()
	game.Step()
	assert.False(t, miss(othersPass()), "the seat's own move came between")
	assert.True(t, miss(othersPass()))
	assert.True(t, game.View(nobody, "").Seats[0].StoodIn)

	assert.Nil(t, othersPass().Deadline)
	assert.False(t, game.Step().Seats[0].AutoPlay, "the seat's own move turns it off")
}

func TestAutoPlayMovesUntilItIsTurnedOff(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	on := apitest.Read[wire.View](game.Post(0, "/auto-play", fields{"on": true}), http.StatusOK)
	assert.False(t, on.Seats[0].StoodIn)
	assert.Equal(t, on, apitest.Read[wire.View](game.Post(0, "/auto-play", fields{"on": true}), http.StatusOK))
	awaitTimers(t, server, 1)
	server.Clock.Advance(time.Second)
	assert.Equal(t, replay.ByBot, *game.Await(on.Version).ToBeat.By)

	game.Post(0, "/auto-play", fields{"on": false}).Expect(http.StatusOK)
	game.Move(1, passMove)
	game.Move(2, passMove)
	advance(server, 10*time.Second)
	assert.Equal(t, 3, game.View(nobody, "").Seq)
}

func TestAutoPlayNeverOutlastsTheClock(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(plus(onAClock, fields{"bot_pause_ms": 60_000}))
	game.Post(0, "/auto-play", fields{"on": true}).Expect(http.StatusOK)
	awaitTimers(t, server, 1)
	server.Clock.Advance(30 * time.Second)
	assert.Equal(t, 1, game.Await(1).Seq)
}

func TestClocksAndBotsGoOnAfterARestartWithoutARequest(t *testing.T) {
	server := apitest.Start(t)
	server.Create(onAClock)
	server.Create(plus(inPlay, fields{"bot_pause_ms": 20_000, "seats": []fields{{"bot": "easy"}, {}, {}}}))
	server.Stop()
	server.Clock.Advance(34 * time.Second)
	server.Resume()
	awaitMetric(t, server, "doudizhu_moves_total 1") // the bot's; the player's clock has started again
	server.Clock.Advance(30 * time.Second)
	awaitMetric(t, server, "doudizhu_moves_total 2")
}

func TestADeadlineThatPassedInAnOutageStartsAgain(t *testing.T) {
	server := apitest.Start(t)
	clocked, idle := server.Create(onAClock), server.Create(inPlay)
	server.Stop()
	server.Clock.Advance(2 * apitest.AbandonAfter)
	server.Resume()

	view := clocked.Await(0)
	assert.Equal(t, 0, view.Seq)
	assert.Equal(t, server.Clock.Now().Add(30*time.Second), *view.Deadline)
	assert.Equal(t, engine.PhasePlaying, idle.Await(0).Phase)
	server.Clock.Advance(apitest.AbandonAfter)
	assert.Equal(t, engine.Abandoned, idle.Await(1).Result.Reason)
}

func TestAGameWithNoMoveForThirtyDaysIsAbandoned(t *testing.T) {
	const day = 24 * time.Hour
	server := apitest.Start(t)
	game, neverDealt := server.Create(fields{"seed": "1"}), server.Create(fields{"rules": "one-deck", "seats": threeOpen})
	server.Clock.Advance(day)
	game.Step()
	advance(server, 29*day)
	assert.Equal(t, engine.Abandoned, neverDealt.Await(0).Result.Reason)
	assert.Equal(t, 1, game.View(nobody, "").Version, "its move was a day later")

	server.Clock.Advance(day)
	assert.Equal(t, &replay.Result{Reason: engine.Abandoned, Scores: []int{0, 0, 0, 0}}, game.Await(1).Result)
	server.Restart()
	for _, abandoned := range []*apitest.Game{game, neverDealt} {
		record := abandoned.PlayOut()
		require.NoError(t, record.Verify())
		assert.JSONEq(t, `{"ok": true}`, string(server.Get("/replays/"+abandoned.ID+"/verify", "").Body))
	}
}

func TestAnIdleGameLeavesMemoryAndComesBack(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlay)
	before := game.Step()
	awaitMetric(t, server, "doudizhu_games_in_memory 1")
	server.Clock.Advance(2 * time.Minute)
	awaitMetric(t, server, "doudizhu_games_in_memory 0")
	before.ServerTime = server.Clock.Now()
	assert.Equal(t, before, game.View(0, ""))
}

func TestAShortOutageIsNotChargedToThePlayer(t *testing.T) {
	server := apitest.Start(t)
	clocked, unclocked := server.Create(onAClock), server.Create(inPlay)
	server.Clock.Advance(2 * time.Second)
	server.Stop()
	server.Clock.Advance(27 * time.Second)
	server.Resume()
	assert.Equal(t, server.Clock.Now().Add(28*time.Second), *clocked.View(nobody, "").Deadline)
	assert.Equal(t, 0, unclocked.View(nobody, "").Version)

	server.Restart()
	assert.Equal(t, server.Clock.Now().Add(28*time.Second), *clocked.View(nobody, "").Deadline, "the time is given back once")
	advance(server, 27*time.Second)
	assert.Equal(t, 0, clocked.View(nobody, "").Seq)
	server.Clock.Advance(time.Second)
	assert.Equal(t, 1, clocked.Await(1).Seq)
}

func TestADatabasesOutageIsNotChargedToThePlayer(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	game := server.Create(onAClock)
	server.Restart() // which leaves a pulse
	rival, err := testdb.Connect(t, server.DB).Begin()
	require.NoError(t, err)
	_, err = rival.Exec("UPDATE pulses SET id = 1")
	require.NoError(t, err)
	server.Clock.Advance(27 * time.Second)
	require.Eventually(t, func() bool { return strings.Contains(server.Log.String(), "clocks and bots are held up") }, time.Minute, 10*time.Millisecond)
	require.NoError(t, rival.Rollback())

	server.Clock.Advance(time.Second) // for another sweep, unless one is still trying
	assert.WithinDuration(t, server.Clock.Now().Add(30*time.Second), *game.Await(0).Deadline, time.Second)
}
