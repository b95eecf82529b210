package handlers_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

var inPlayWithAway = plus(inPlay, fields{"away_seconds": 60})

func awaySeats(view wire.View) (seats []int) {
	for _, seat := range view.Seats {
		if seat.AwaySince != nil {
			seats = append(seats, seat.Seat)
		}
	}
	return seats
}

// awaitAway returns a spectator's view once exactly these seats are away.
func awaitAway(t *testing.T, game *apitest.Game, seats ...int) (view wire.View) {
	t.Helper()
	require.Eventually(t, func() bool {
		view = game.View(nobody, "")
		return assert.ObjectsAreEqual(seats, awaySeats(view))
	}, time.Minute, 2*time.Millisecond, "seats %v are away", seats)
	return view
}

// sitThrough lets time pass in steps, in each of which a connected seat's lease is renewed.
func sitThrough(t *testing.T, server *apitest.Server, game *apitest.Game, connected int, span time.Duration) {
	t.Helper()
	behind := testdb.Connect(t, server.DB)
	for ; span > 0; span -= 5 * time.Second {
		server.Clock.Advance(5 * time.Second)
		require.Eventually(t, func() bool {
			renewed := testdb.Column[int64](t, behind, "SELECT seen_at FROM presences WHERE game_id = $1 AND seat = $2", game.ID, connected)
			return len(renewed) == 1 && renewed[0] == server.Clock.Now().UnixMicro()
		}, time.Minute, 2*time.Millisecond)
	}
}

func TestTheOthersCanHaveAnAbsentSeatPlayedUntilItComesBack(t *testing.T) {
	server := apitest.Start(t)
	game, began := server.Create(inPlayWithAway), server.Clock.Now()
	follow(t, game.Via(peerOf(server).Client), 1, "").next()
	game.Post(1, "/stand-in", fields{"seat": 0}).Refused(problem.Forbidden)

	sitThrough(t, server, game, 1, 5*time.Second)
	game.View(2, "")
	sitThrough(t, server, game, 1, 10*time.Second)
	absent := awaitAway(t, game, 0).Seats[0]
	assert.Equal(t, []time.Time{began, began.Add(time.Minute)}, []time.Time{*absent.AwaySince, *absent.StandInAt})
	sitThrough(t, server, game, 1, 40*time.Second)
	assert.Equal(t, began.Add(5*time.Second), *awaitAway(t, game, 0, 2).Seats[2].AwaySince)
	game.Post(1, "/stand-in", fields{"seat": 0}).Refused(problem.Forbidden)

	sitThrough(t, server, game, 1, 5*time.Second)
	game.Post(nobody, "/stand-in", fields{"seat": 0}).Refused(problem.Unauthorized)
	game.Post(1, "/stand-in", fields{"seat": 2}).Refused(problem.Forbidden)
	for range 2 {
		game.Post(1, "/stand-in", fields{"seat": 0}).Expect(http.StatusOK)
	}
	played := game.View(nobody, "wait=60&after=0").Seats[0]
	assert.Equal(t, replay.ByBot, *played.LastMove.By)
	assert.Nil(t, played.StandInAt)

	back := game.View(0, "")
	assert.Equal(t, []int{2}, awaySeats(back))
	assert.True(t, back.Seats[0].AutoPlay && back.Seats[0].StoodIn)
	taken := apitest.Read[wire.View](game.Post(0, "/auto-play", fields{"on": false}), http.StatusOK).Seats[0]
	assert.False(t, taken.AutoPlay || taken.StoodIn)
	game.Post(1, "/stand-in", fields{"seat": 0}).Refused(problem.Forbidden)
	sitThrough(t, server, game, 1, 15*time.Second)
	awaitAway(t, game, 0, 2)
}

func TestARestartMakesNobodyAway(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlayWithAway)
	server.Stop()
	server.Clock.Advance(time.Hour)
	server.Resume()
	resumed := server.Clock.Now()
	follow(t, game, 1, "").next()
	sitThrough(t, server, game, 1, 10*time.Second)
	game.Post(1, "/stand-in", fields{"seat": 0}).Refused(problem.Forbidden)
	assert.Zero(t, game.View(0, "").Version)

	sitThrough(t, server, game, 1, 5*time.Second)
	assert.Equal(t, resumed, *awaitAway(t, game, 2).Seats[2].AwaySince, "the outage is not counted")
	server.Restart()
	assert.Equal(t, resumed.Add(time.Minute), *game.View(nobody, "").Seats[2].StandInAt)
}

func TestAnAbsenceCountsFromTheDeal(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(plus(inPlayWithAway, fields{"seats": []fields{{}, {"bot": "easy"}, {"open": true}}}))
	server.Clock.Advance(time.Hour)
	assert.Nil(t, awaitAway(t, game, 0).Seats[0].StandInAt)
	game.Join(nil)
	assert.Equal(t, server.Clock.Now().Add(time.Minute), *awaitAway(t, game, 0).Seats[0].StandInAt)
}

func TestASeatThatIsConnectedButNeverMovesCanBePlayedInTheEnd(t *testing.T) {
	server := apitest.Start(t)
	game, clocked := server.Create(plus(inPlay, fields{"away_seconds": 15})), server.Create(plus(inPlayWithAway, fields{"turn_seconds": 600}))
	assert.Nil(t, clocked.View(0, "").Seats[0].StandInAt, "there the clock decides")
	follow(t, game, 0, "").next()
	sitThrough(t, server, game, 0, 70*time.Second)
	game.Post(1, "/stand-in", fields{"seat": 0}).Refused(problem.Forbidden)
	sitThrough(t, server, game, 0, 5*time.Second)
	game.Post(1, "/stand-in", fields{"seat": 0}).Expect(http.StatusOK)
}

func TestASeatThatIsMarkedAwayWhileConnectedComesBack(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlayWithAway)
	follow(t, game, 1, "").next()
	game.Post(1, "/leave", nil).Expect(http.StatusOK)
	server.Clock.Advance(5 * time.Second)
	assert.True(t, awaitAway(t, game).Seats[1].AutoPlay)
}

func TestLeavingADealtGameLeavesTheSeatToAutoPlay(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(inPlayWithAway)
	left := apitest.Read[wire.View](game.Post(0, "/leave", nil), http.StatusOK)
	assert.Equal(t, []int{0}, awaySeats(left))
	assert.True(t, left.Seats[0].StoodIn)
	server.Clock.Advance(3 * time.Second)
	assert.Equal(t, []int{0}, awaySeats(game.View(nobody, "wait=60&after=0")))

	game.Step()
	game.Step()
	back := game.Step()
	assert.False(t, back.Seats[0].AutoPlay || back.Seats[0].StoodIn)
	assert.Empty(t, awaySeats(back))
	game.PlayOut()
	server.Clock.Advance(time.Minute)
	behind := testdb.Connect(t, server.DB)
	require.Eventually(t, func() bool {
		return len(testdb.Column[int](t, behind, "SELECT seat FROM presences")) == 0
	}, time.Minute, 2*time.Millisecond, "a finished game keeps no leases")
	assert.Empty(t, awaySeats(game.View(nobody, "")))
}

func TestATableIsListedOnlyWhileItsHostIsThere(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(plus(inPlayWithAway, fields{"public": true, "seats": []fields{{}, {"bot": "easy"}, {"open": true}}}))
	listed := func() []wire.Summary {
		return apitest.Read[apitest.List[wire.Summary]](server.Get("/games?open=true", ""), http.StatusOK).Data
	}
	assert.Len(t, listed(), 1)
	server.Clock.Advance(time.Minute)
	awaitAway(t, game, 0)
	assert.Empty(t, listed())
	game.View(0, "")
	assert.Len(t, listed(), 1)
}

func TestAMatchedGameCanBeLeftButNoRivalStandsIn(t *testing.T) {
	server := apitest.Start(t)
	game := server.Match("one-deck", server.Guest("Ann"), server.Guest("Bo"), server.Guest("Cy"))
	server.Clock.Advance(20 * time.Second)
	assert.Nil(t, awaitAway(t, game, 0, 1, 2).Seats[0].StandInAt)
	assert.Contains(t, game.Post(1, "/stand-in", fields{"seat": 0}).Refused(problem.Forbidden), "only the clock")
	assert.True(t, apitest.Read[wire.View](game.Post(1, "/leave", nil), http.StatusOK).Seats[1].AutoPlay)
}

func TestAReplayShowsNobodyAwayOrTalking(t *testing.T) {
	server := apitest.Start(t)
	game, moves := server.Create(inPlayWithAway), server.Create(inPlay).PlayOut().Moves
	for range moves[1:] {
		game.Step()
	}
	leaver := (moves[len(moves)-1].Seat + 1) % 3
	game.Post(leaver, "/phrases", fields{"phrase": "good_game"}).Expect(http.StatusOK)
	game.Post(leaver, "/leave", nil).Expect(http.StatusOK)
	game.PlayOut()
	seat := apitest.Read[wire.Step](server.Get("/replays/"+game.ID+"/steps/0", ""), http.StatusOK).Seats[leaver]
	assert.Nil(t, seat.AwaySince)
	assert.Nil(t, seat.Said)
	assert.False(t, seat.StoodIn)
}

func TestWithoutTheSettingNobodyIsEverAway(t *testing.T) {
	server := apitest.Start(t)
	game, noting := server.Create(inPlay), server.Create(inPlayWithAway)
	server.Clock.Advance(time.Hour)
	awaitAway(t, noting, 0, 1, 2)
	game.Post(1, "/stand-in", fields{"seat": 0}).Refused(problem.Forbidden)
	game.Post(1, "/leave", nil).Refused(problem.WrongPhase)
	view := game.View(nobody, "")
	assert.Zero(t, view.Version)
	assert.Nil(t, view.AwaySeconds)
	assert.Nil(t, view.Seats[0].StandInAt)

	assert.Contains(t, server.Post("/games", "", fields{"away_seconds": 14}).Refused(problem.BadRequest), "away_seconds must be 15 to 604800")
	assert.Contains(t, noting.Post(1, "/stand-in", nil).Refused(problem.BadRequest), "seat is missing")
	assert.Contains(t, noting.Post(1, "/stand-in", fields{"seat": 3}).Refused(problem.BadRequest), "seat must be 0 to 2")
}
