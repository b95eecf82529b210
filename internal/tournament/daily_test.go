package tournament_test

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func daily(server *apitest.Server, query string) wire.Tournament {
	return apitest.Read[wire.Tournament](server.Get("/tournaments/daily?"+query, ""), http.StatusOK)
}

func TestEachDayAndGameHasOneSetOfBoards(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	servers, ids := []*apitest.Server{server, peerOf(server)}, make([]string, 8)
	var askers sync.WaitGroup
	for i := range ids {
		askers.Go(func() { ids[i] = daily(servers[i%2], "").ID })
	}
	askers.Wait()
	today := daily(server, "rules=two-deck")
	for _, id := range ids {
		assert.Equal(t, today.ID, id)
	}
	assert.Equal(t, []any{"solo", "running", "2026-01-02", time.Date(2026, 1, 3, 0, 0, 0, 0, time.UTC)}, []any{today.Format, today.State, *today.Day, *today.EndsAt})
	assert.NotEqual(t, today.Commitment, daily(server, "rules=one-deck").Commitment)
	assert.NotNil(t, daily(server, "day=yesterday").BoardList[4].Seed, "even if nobody came")
	assert.Empty(t, listed(server, "", ""))
}

func TestOnlyAccountsEnterAndAGuestPractisesTheNextDay(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, func(tables *table.Config, api *handlers.Config) {
		api.Limits = limit.New(limit.Config{Loopback: true}, tables.Clock)
	})
	cup, ann := &apitest.Tournament{Client: server.Client, ID: daily(server, "rules=one-deck").ID}, server.Account("Ann")
	for _, token := range []string{"", server.Guest("Bo").Token} {
		assert.Equal(t, "accounts_only", reasonOf(cup.Post(token, "/join", fields{"name": "Bo"}), http.StatusForbidden))
	}
	join(cup, ann.Token, fields{"name": "Not Ann"})
	cup.Post(ann.Token, "/finish", nil).Refused(problem.Forbidden)
	dealt := cup.Next(ann.Token).View(0, "")
	assert.Equal(t, "Ann", *dealt.Seats[0].Name)
	assert.Equal(t, "in_tournament_game", reasonOf(server.Post("/hands/advise", ann.Token, nil), http.StatusForbidden))
	assert.Nil(t, cup.View(ann.Token).BoardList[0].Seed)

	server.Clock.Advance(21 * time.Hour)
	assert.NotEqual(t, cup.ID, daily(server, "rules=one-deck").ID)
	yesterday := daily(server, "rules=one-deck&day=yesterday")
	assert.Equal(t, []string{cup.ID, "finished"}, []string{yesterday.ID, yesterday.State})
	practice := server.Create(fields{"rules": "one-deck", "seed": yesterday.BoardList[0].Seed})
	assert.Equal(t, dealt.You.Hand, practice.View(0, "").You.Hand)
}
