package tournament_test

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
	"github.com/doudizhu/doudizhu/internal/tournament"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

func requireVerifies(t *testing.T, server *apitest.Server) {
	t.Helper()
	checked, _, err := tournament.VerifyAll(t.Context(), server.Store, func(err error) { t.Error(err) })
	require.NoError(t, err)
	require.Positive(t, checked)
}

func TestTheClockWaitsForANoShowOnlyOnce(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "duplicate", 1, append(named(1), fields{"bot": "easy"}, fields{"bot": "easy"}), fields{"rounds": 2, "turn_seconds": 2}).Start()
	letTimePass(t, server, func() bool { return cup.View("").State == "finished" })
	for board, waits := range []int{2, 0} {
		byClock := 0
		for _, move := range recordOf(server.Client, cup.Playings("", board)[0].GameID).Moves {
			if *move.By == replay.ByClock {
				byClock++
			}
		}
		assert.Equal(t, waits, byClock)
	}
	assert.Equal(t, 2, standingsByEntrant(cup.View(""))[0].Games)
}

func TestALatecomerWhoAsksGetsTheirSeatBack(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "duel", 2, append(named(1), fields{"bot": "easy"}), fields{"turn_seconds": 1}).Start()
	letTimePass(t, server, func() bool { return cup.View("").Standings[0].BoardsDone == 1 })
	game := cup.Next(cup.Tokens[0])
	assert.False(t, game.View(0, "").Seats[0].AutoPlay)
	game.PlayAsSeats()
	assert.False(t, cup.Next(cup.Tokens[0]).View(1, "").Seats[1].AutoPlay)
}

func TestADuelGoesOnWithoutOneWhoIsRemoved(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "duel", 2, named(4))
	remove(cup, cup.Organiser, 3).Expect(http.StatusNoContent)
	cup.Start()
	for cup.View("").Standings[0].BoardsDone == 0 || cup.Next(cup.Tokens[2]) == nil {
		cup.Tables(cup.Tokens[:3]...)[0].PlayAsSeats()
	}
	cutOff := cup.Next(cup.Tokens[2])
	remove(cup, cup.Organiser, 2).Expect(http.StatusNoContent)
	assert.Equal(t, "entrant_removed", reasonOf(cup.Get(cup.Tokens[2], "/next"), http.StatusForbidden))
	assert.True(t, cup.View(cup.Tokens[2]).You.Removed)

	cup.PlayOut(cup.Tokens[:2]...)
	end := cup.View("")
	require.Equal(t, "finished", end.State)
	assert.Equal(t, engine.Abandoned, recordOf(server.Client, cutOff.ID).Result.Reason)
	require.Len(t, end.Standings, 2)
	assert.Equal(t, []int{4, 4}, []int{end.Standings[0].Games, end.Standings[1].Games}, "games against them no longer count")
	requireVerifies(t, server)
}

func TestABotTakesTheSeatOfOneRemovedFromADuplicate(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup, cy := organise(server, "duplicate", 2, named(2), fields{"rounds": 2}), server.Guest("Cy")
	join(cup, cy.Token, nil)
	theirs := cup.Start().Next(cy.Token)
	remove(cup, cup.Organiser, 2).Expect(http.StatusNoContent)
	for _, token := range append(theirs.Tokens, cy.Token) {
		server.Get("/games/"+theirs.ID, token).Refused(problem.BoardInPlay)
	}
	assert.Equal(t, "entrant_removed", reasonOf(cup.Post(cy.Token, "/join", nil), http.StatusForbidden))

	cup.PlayOut(cup.Tokens...)
	end := cup.View("")
	require.Len(t, end.Standings, 2)
	assert.Equal(t, []any{"finished", 4, 4}, []any{end.State, end.Standings[0].Games, end.Standings[1].Games})
	requireVerifies(t, server)
}

func TestItEndsWhenEverybodyIsRemoved(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for _, format := range []string{"duel", "duplicate"} {
		cup := organise(server, format, 2, named(2), fields{"rounds": 3}).Start()
		remove(cup, cup.Organiser, 0).Expect(http.StatusNoContent)
		remove(cup, cup.Organiser, 1)
		assert.Equal(t, "finished", cup.View("").State)
	}
	requireVerifies(t, server)
}

func TestItEndsAtItsTimeWithNobodyAsking(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	end := fields{"ends_at": server.Clock.Now().Add(time.Hour)}
	unstarted, cup := organise(server, "duel", 1, nil, end), organise(server, "solo", 1, named(1), end).Start()
	game := cup.Next(cup.Tokens[0])
	server.Clock.Advance(time.Hour)
	require.Eventually(t, func() bool { return server.Get("/replays/"+game.ID, "").Status == http.StatusOK }, time.Minute, 5*time.Millisecond)
	assert.Equal(t, engine.Abandoned, recordOf(server.Client, game.ID).Result.Reason)
	assert.Equal(t, "tournament_over", reasonOf(cup.Post("", "/join", fields{"name": "Bo"}), http.StatusConflict))
	assert.Equal(t, "finished", unstarted.View("").State)
}

func TestADeletedGameHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, withOperator)
	cup := organise(server, "duel", 1, named(2)).Start()
	server.Do(apitest.Request{Method: http.MethodDelete, Path: "/games/" + cup.Next(cup.Tokens[0]).ID, Header: map[string]string{"X-API-Key": operatorKey}}).Expect(http.StatusNoContent)
	cup.PlayOut(cup.Tokens...)
	assert.Equal(t, 1, cup.AwaitEnd().Standings[0].Games)
	requireVerifies(t, server)
}

func TestADeletedPlayersNameLeavesEveryTournament(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ann := server.Account("Annabel")
	body := fields{"format": "duel", "rules": "one-deck", "boards": 1, "entrants": []fields{{"me": true}, {"name": "Bo"}}}
	over, running := server.Organise(ann.Token, body).Start(), server.Organise(ann.Token, body).Start()
	over.PlayOut(over.Tokens...)
	running.Tables(running.Tokens...)[0].PlayAsSeats()
	everything := func() (text string) {
		for _, cup := range []*apitest.Tournament{over, running} {
			cup.AwaitEnd()
			text += string(cup.Get("", "").Body) + string(cup.Get("", "/boards/0").Body)
			for id, err := range server.Store.Listed(t.Context(), store.Filter{TournamentID: cup.ID}) {
				require.NoError(t, err)
				text += string(server.Get("/games/"+id, "").Expect(http.StatusOK).Body)
			}
		}
		return text
	}

	server.Do(apitest.Request{Method: http.MethodDelete, Path: "/me", Token: ann.Token}).Expect(http.StatusNoContent)
	assert.NotRegexp(t, "Annabel|"+ann.Player.ID, everything())
	assert.Contains(t, everything(), "Bo")
	assert.Equal(t, []int{2, 1}, []int{len(over.View("").Standings), len(running.View("").Standings)})
	over.Get(over.Tokens[0], "").Refused(problem.Unauthorized)
	requireVerifies(t, server)
}

func TestTheOperatorsRenamingReachesStandingsAndEverySeat(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup, rude := organise(server, "duel", 1, named(1)), server.Guest("Rude")
	join(cup, rude.Token, nil)
	game := cup.Start().Next(rude.Token)
	player, err := server.Players.Find(t.Context(), rude.Player.ID)
	require.NoError(t, err)
	require.NoError(t, server.Players.Rename(t.Context(), player, "Polite"))
	seats := game.View(1, "").Seats
	assert.Equal(t, []string{"Polite", "Polite", "Polite"}, []string{*seats[1].Name, *seats[2].Name, *standingsByEntrant(cup.View(""))[1].Name})
}

func TestAGuestWhoHasOnlyEnteredIsKept(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup, bo := organise(server, "duplicate", 1, nil), server.Guest("Bo")
	join(cup, bo.Token, nil)
	server.Clock.Advance(40 * 24 * time.Hour)
	require.NoError(t, server.Players.Tidy(t.Context()))
	assert.Equal(t, "Bo", *apitest.Read[wire.Tournament](cup.Get(bo.Token, ""), http.StatusOK).You.Name)
}
