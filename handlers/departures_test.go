package handlers_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// departures are the ways in which a player goes for good.
var departures = map[string]func(*testing.T, *apitest.Server, wire.SignedIn){
	"deleted": func(_ *testing.T, server *apitest.Server, player wire.SignedIn) {
		deleteAs(server, player.Token, "/me").Expect(http.StatusNoContent)
	},
	"closed": func(t *testing.T, server *apitest.Server, player wire.SignedIn) {
		row, err := server.Store.Player(t.Context(), player.Player.ID)
		require.NoError(t, err)
		require.NoError(t, server.Players.Close(t.Context(), row))
	},
}

// awaitOpen lets sweeps run until a seat is open.
func awaitOpen(t *testing.T, server *apitest.Server, game *apitest.Game, seat int) {
	require.Eventually(t, func() bool {
		server.Clock.Advance(250 * time.Millisecond)
		return game.View(nobody, "").Seats[seat].Open
	}, time.Minute, 5*time.Millisecond)
}

func TestAPlayerWhoGoesHoldsNoTableUp(t *testing.T) {
	for name, depart := range departures {
		t.Run(name, func(t *testing.T) {
			server := apitest.Start(t)
			bo := server.Guest("Bo")
			hosted := server.Created(server.Post("/games", bo.Token, fields{"rules": "one-deck", "public": true, "seats": []fields{{"me": true}, {"open": true}, {"open": true}}}))
			running, finished := tableOf(server, bo, 0, inPlay), tableOf(server, bo, 1, inPlay)
			next := askedBy(0, finished)
			openTables := func() []wire.Summary {
				return apitest.Read[wire.GameList](server.Get("/games?open=true", ""), http.StatusOK).Data
			}
			require.Len(t, openTables(), 1)

			depart(t, server, bo)
			running.Post(0, "/moves", playing("3")).Refused(problem.Unauthorized)
			finished.Post(1, "/rematch", nil).Refused(problem.Unauthorized)
			assert.True(t, running.View(nobody, "").Seats[0].AutoPlay)
			awaitOpen(t, server, hosted, 0)
			assert.Empty(t, openTables(), "its host has gone")
			awaitOpen(t, server, next, 1)
			next.Post(0, "/bots", nil).Expect(http.StatusOK)
			assert.Equal(t, engine.PhaseBidding, apitest.Read[wire.View](finished.Post(2, "/rematch", nil), http.StatusOK).Phase)
		})
	}
}

func TestAPlayerWhoGoesLeavesTheirTournaments(t *testing.T) {
	for name, depart := range departures {
		t.Run(name, func(t *testing.T) {
			server := apitest.Start(t)
			bo, cup := server.Guest("Bo"), server.Organise("", fields{"format": "solo"})
			entry := apitest.Read[struct{ Token string }](cup.Post(bo.Token, "/join", nil), http.StatusOK)
			require.Len(t, cup.View(entry.Token).Standings, 1)
			depart(t, server, bo)
			cup.Get(entry.Token, "/next").Refused(problem.Unauthorized)
			assert.Empty(t, cup.View("").Standings)
		})
	}
}

func TestARematchOpensTheSeatOfADeletedPlayer(t *testing.T) {
	server := apitest.Start(t)
	bo := server.Guest("Bo")
	first := tableOf(server, bo, 1, inPlay)
	first.PlayOut()
	deleteAs(server, bo.Token, "/me").Expect(http.StatusNoContent)
	next := apitest.Read[wire.View](first.Post(0, "/rematch", nil), http.StatusOK)
	assert.Equal(t, []bool{false, true, false}, []bool{next.Seats[0].Open, next.Seats[1].Open, next.Seats[2].Open})
	assert.Zero(t, next.Series.Games)
}

func TestAPlayersRowOutlastsTheirSeats(t *testing.T) {
	server := apitest.Start(t)
	bo := server.Guest("Bo")
	tableOf(server, bo, 1, inPlay)
	assert.ErrorIs(t, server.Store.DeletePlayer(t.Context(), bo.Player.ID), store.ErrConflict, "or nothing would lead to the name that is left")
}
