package tournament_test

import (
	"encoding/csv"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func listed(server *apitest.Server, token, query string) (ids []string) {
	for _, row := range apitest.Read[wire.TournamentList](server.Get("/tournaments?"+query, token), http.StatusOK).Data {
		ids = append(ids, row.ID)
	}
	return ids
}

func TestOnlyTheFormatIsRequired(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	view := server.Organise("", fields{"format": " Duplicate"}).View("")
	assert.Equal(t, []any{"duplicate", "two-deck", "waiting", 4, 1, 0, int64(30)}, []any{view.Format, view.Rules, view.State, view.Boards, view.Rounds, view.Round, *view.TurnSeconds})

	cup := server.Organise("", fields{"format": "duel", "preset": "botzone", "entrants": named(2)}).Start()
	preset, err := engine.ChooseRules("botzone", "", engine.Options{})
	require.NoError(t, err)
	assert.Equal(t, preset.Options(), cup.Next(cup.Tokens[0]).View(0, "").Options)
}

func TestABadTournamentIsRefusedByItsField(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for _, bad := range []struct {
		body          fields
		field, reason string
	}{
		{fields{}, "format", "missing"},
		{fields{"format": "swiss"}, "format", "unknown_word"},
		{fields{"format": "solo", "name": strings.Repeat("名", 65)}, "name", "name_too_long"},
		{fields{"format": "solo", "boards": 0}, "boards", "out_of_range"},
		{fields{"format": "solo", "boards": 1 << 40, "rounds": 1 << 40}, "boards", "out_of_range"},
		{fields{"format": "solo", "rounds": 51}, "rounds", "out_of_range"},
		{fields{"format": "solo", "boards": 501, "rounds": 2}, "boards", "too_many_boards"},
		{fields{"format": "solo", "turn_seconds": 0}, "turn_seconds", "out_of_range"},
		{fields{"format": "solo", "bot_pause_ms": -1}, "bot_pause_ms", "out_of_range"},
		{fields{"format": "solo", "ends_at": server.Clock.Now()}, "ends_at", "ends_at_out_of_range"},
		{fields{"format": "solo", "ends_at": "9999-01-01T00:00:00Z"}, "ends_at", "ends_at_out_of_range"},
		{fields{"format": "solo", "entrants": named(201)}, "entrants", "too_many_entrants"},
		{fields{"format": "duel", "entrants": named(33)}, "entrants", "too_many_entrants"},
		{fields{"format": "duel", "boards": 1000, "entrants": named(8)}, "entrants", "too_many_entrants"},
		{fields{"format": "duel", "entrants": []fields{{"name": "Ann"}, {}}}, "entrants.1.name", "missing"},
		{fields{"format": "duel", "entrants": []fields{{"bot": "deep"}}}, "entrants.0.bot", "unknown_bot"},
		{fields{"format": "duel", "entrants": []fields{{"me": true}, {"me": true}}}, "entrants.1.me", "one_entrant_is_me"},
	} {
		ann := server.Guest("Ann")
		refusal := apitest.Read[wire.Problem](server.Post("/tournaments", ann.Token, bad.body), http.StatusBadRequest)
		assert.Equal(t, []string{bad.field, bad.reason}, []string{refusal.Field, string(refusal.Reason)})
		assert.Empty(t, listed(server, ann.Token, "mine=true"))
	}
}

func TestEachStateRefusesWhatDoesNotFitIt(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "duel", 1, named(1))
	assert.Equal(t, "too_few_entrants", reasonOf(cup.Post(cup.Organiser, "/start", nil), http.StatusConflict))
	assert.Equal(t, "missing", reasonOf(cup.Post("", "/join", nil), http.StatusBadRequest))
	assert.Equal(t, 1, join(cup, "", fields{"name": "Bo"}).Entrant)
	cup.Post("", "/start", nil).Refused(problem.Unauthorized)
	cup.Post(cup.Tokens[0], "/start", nil).Refused(problem.Forbidden)
	remove(cup, cup.Tokens[0], 1).Refused(problem.Forbidden)
	for _, number := range []string{"2", "-1", "one", "99999999999"} {
		remove(cup, cup.Organiser, number).Refused(problem.NotFound)
		cup.Get("", "/boards/"+number).Refused(problem.NotFound)
	}

	version := cup.Start().View("").Version
	assert.Equal(t, version, cup.Start().View("").Version)
	assert.Equal(t, "tournament_started", reasonOf(cup.Post("", "/join", fields{"name": "Cy"}), http.StatusConflict))

	assert.Equal(t, finish(cup), finish(cup))
	assert.Equal(t, "tournament_over", reasonOf(cup.Post(cup.Organiser, "/start", nil), http.StatusConflict))
	assert.Equal(t, "tournament_over", reasonOf(remove(cup, cup.Organiser, 0), http.StatusConflict))
	server.Get("/tournaments/"+strings.Repeat("a", 20)+"/next", cup.Tokens[0]).Refused(problem.NotFound)
}

func TestACrowdThatJoinsAtOnceFillsItExactly(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup := organise(server, "duel", 1, nil)
	ways := []*apitest.Tournament{cup, cup.Via(peerOf(server).Client)}
	var crowd sync.WaitGroup
	answers := make([]*apitest.Response, 40)
	for i := range answers {
		crowd.Go(func() { answers[i] = ways[i%2].Post("", "/join", fields{"name": "Bo"}) })
	}
	crowd.Wait()
	numbers := map[int]bool{}
	for _, answer := range answers {
		if answer.Status == http.StatusOK {
			numbers[apitest.Read[wire.Entered](answer, http.StatusOK).Entrant] = true
		} else {
			answer.Refused(problem.TournamentFull)
		}
	}
	assert.Len(t, numbers, 32)
	assert.Len(t, cup.View("").Standings, 32)
}

func TestASoloRunsAtItsLargest(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cup, db := organise(server, "solo", 1, named(1)), testdb.Connect(t, server.DB)
	_, err := db.Exec(`WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 9999)
		INSERT INTO entrants (id, tournament_id, number, removed, absent, next_board, next_leg, boards_done)
		SELECT 'id ' || n, $1, n, n >= 5000, FALSE, 0, 0, 0 FROM numbers`, cup.ID)
	require.NoError(t, err)
	testdb.Exec(t, db, "UPDATE tournaments SET entrant_count = 5000")
	cup.Start().PlayOut(cup.Tokens[0])
	assert.Contains(t, cup.Post("", "/join", fields{"name": "Bo"}).Refused(problem.TournamentFull), "5000")
	remove(cup, cup.Organiser, 1).Expect(http.StatusNoContent)
	assert.Contains(t, cup.Post("", "/join", fields{"name": "Bo"}).Refused(problem.TournamentFull), "10000")

	assert.Len(t, finish(cup).Standings, 200)
	assert.Equal(t, 1+4999, strings.Count(string(cup.Get("", "?format=csv").Body), "\n"))
	requireVerifies(t, server)
}

func TestARequestWithAKeyIsDoneOnce(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	twice := func(path string, body fields) *apitest.Response {
		request := apitest.Request{Method: http.MethodPost, Path: path, Body: body, Header: map[string]string{"Idempotency-Key": "a key of some length"}}
		first := server.Do(request)
		assert.Equal(t, string(first.Body), string(server.Do(request).Body))
		return first
	}
	made := apitest.Read[wire.CreatedTournament](twice("/tournaments", fields{"format": "solo", "public": true, "entrants": named(1)}), http.StatusCreated)
	twice("/tournaments/"+made.ID+"/join", fields{"name": "Bo"}).Expect(http.StatusOK)
	list := apitest.Read[wire.TournamentList](server.Get("/tournaments", ""), http.StatusOK).Data
	require.Len(t, list, 1)
	assert.Equal(t, 2, list[0].EntrantCount)
}

func TestAClientMakesOnlySoManyAnHour(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, func(tables *table.Config, api *handlers.Config) {
		api.Limits = limit.New(limit.Config{Loopback: true, GamesPerMinute: 2}, tables.Clock)
	})
	organise(server, "solo", 1, nil)
	organise(server, "solo", 1, nil)
	server.Clock.Advance(29 * time.Minute)
	assert.Equal(t, "too_many_tournaments", reasonOf(server.Post("/tournaments", "", fields{"format": "solo"}), http.StatusTooManyRequests))
	server.Clock.Advance(2 * time.Minute)
	organise(server, "solo", 1, nil)
}

func TestListsHaveThePublicOnesOrTheCallersOwn(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ann := server.Guest("Ann")
	var cups []*apitest.Tournament
	for i, token := range []string{"", ann.Token, "", ""} {
		cups = append(cups, server.Organise(token, fields{"format": "solo", "public": i%2 == 0}))
		server.Clock.Advance(time.Second)
	}
	entered := join(cups[3], ann.Token, nil)
	cups[1].Post(ann.Token, "/start", nil).Expect(http.StatusOK)
	assert.Equal(t, []bool{true, true, false}, []bool{cups[1].View(ann.Token).IsOrganiser, cups[1].View(cups[1].Organiser).IsOrganiser, cups[3].View(ann.Token).IsOrganiser})

	assert.Equal(t, []string{cups[2].ID, cups[0].ID}, listed(server, ann.Token, ""))
	assert.Equal(t, []string{cups[3].ID, cups[1].ID}, listed(server, ann.Token, "mine=true"))
	assert.Equal(t, []string{cups[1].ID}, listed(server, ann.Token, "mine=true&state=running"))
	assert.Equal(t, []string{cups[3].ID}, listed(server, entered.Token, "mine=true"))
	first := apitest.Read[wire.TournamentList](server.Get("/tournaments?limit=1", ""), http.StatusOK)
	assert.Equal(t, []string{cups[0].ID}, listed(server, "", "cursor="+*first.NextCursor))
	server.Get("/tournaments?mine=true", "").Refused(problem.Unauthorized)
}

func TestNamesStayTextInTheCSV(t *testing.T) {
	t.Parallel()
	cup := organise(apitest.Start(t), "duplicate", 1, []fields{{"name": "=1+1"}, {"name": `"小王", Jr`}, {"name": "a;@SUM(A1)"}}).Start()
	cup.PlayOut(cup.Tokens...)
	text, marked := strings.CutPrefix(string(cup.Get("", "?format=csv").Expect(http.StatusOK).Body), "\uFEFF")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	assert.True(t, marked)
	assert.Equal(t, []string{"rank", "entrant", "name", "games", "wins", "score", "match_points"}, rows[0][:7])
	assert.ElementsMatch(t, []string{"'=1+1", `"小王", Jr`, "a;'@SUM(A1)"}, []string{rows[1][2], rows[2][2], rows[3][2]})
	assert.Regexp(t, `^-\d+,50.0000$`, strings.Join(rows[3][5:7], ","), "a loss stays a number")
}
