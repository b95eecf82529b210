package handlers_test

import (
	"encoding/csv"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

const statsClub = "the statistics club's label"

func statsOf(client *apitest.Client, query string) wire.Stats {
	return apitest.Read[wire.Stats](client.Get("/stats?"+query, ""), http.StatusOK)
}

func TestStatsCountAGameOnceItHasFinished(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(`{"rules": "one-deck", "public": true, "seats": [{"name": "Ann"}, {"open": true}, {"bot": "easy", "name": "Ann"}]}`)
	game.Join(`{"name": "小李"}`)
	empty := statsOf(server.Client, "")
	assert.Zero(t, empty.Games)
	assert.Nil(t, empty.LandlordShare)
	assert.Equal(t, []wire.PlayerStats{}, empty.Players)

	record := game.PlayOut()
	server.Restart()
	counted := statsOf(server.Client, "")
	assert.EqualValues(t, 1, counted.Games)
	require.Len(t, counted.Players, 3)
	for i, want := range []struct {
		seat      int
		name, bot *string
	}{{0, new("Ann"), nil}, {2, nil, new("easy")}, {1, new("小李"), nil}} {
		assert.Equal(t, want.name, counted.Players[i].Name)
		assert.Equal(t, want.bot, counted.Players[i].Bot)
		assert.EqualValues(t, record.Result.Scores[want.seat], counted.Players[i].Total.Score)
	}

	_, err := server.Store.Delete(t.Context(), game.ID)
	require.NoError(t, err)
	assert.Equal(t, empty, statsOf(server.Client, ""))
}

func TestStatsFilters(t *testing.T) {
	server := apitest.Start(t) // at 03:04:05 UTC on 2 January
	server.Create(`{"rules": "one-deck", "public": true, "seats": [{"name": "Ann"}, {"name": "strong"}, {"bot": "easy", "name": "Bob"}]}`).PlayOut()
	server.Create(`{"rules": "one-deck", "public": true, "seed": "1"}`).PlayOut()
	server.Create(`{"rules": "one-deck"}`).PlayOut()
	server.Clock.Advance(20*time.Hour + 55*time.Minute + 55*time.Second) // to midnight
	server.Create(`{"rules": "one-deck", "public": true, "collection": "` + statsClub + `"}`).PlayOut()
	club := "collection=" + url.QueryEscape(statsClub)
	server.Post("/replays?"+club, "", oneLineGame).Expect(http.StatusCreated)

	for query, want := range map[string]int64{
		"": 2, "rules=&player=&bot=&from=&to=&source=&limit=&format=": 2,
		"source=all": 3, "source=seed": 1, "source=Seed,+server": 3, "source=import": 0,
		club: 1, club + "&source=ALL": 2, club + "&source=import": 1, "collection=nobody+uses+this+label": 0,
		"rules=One-Deck": 2, "rules=two-deck": 0,
		"player=+ANN+": 1, "player=ＡＮＮ": 1, "player=An": 0, "player=%25": 0, "player=Ann&bot=Easy": 1, "player=Ann&bot=random": 0,
		"player=strong": 1, "bot=strong": 0, "player=easy": 0, "player=Bob": 0,
		"to=2026-01-01": 0, "to=2026-01-02": 1, "to=2026-1-3": 2, "to=9999-12-31": 2, "from=2026-01-03": 1, "from=2026-01-04": 0,
		"from=2026-01-02&to=2026-01-02": 1, "to=2026-01-03T00:00:00Z": 1, "to=2026-01-03t00:00:00.000001z": 2,
		"from=2026-01-03T08:00:00%2B08:00": 1, "from=2026-01-03T08:00:01+08:00": 0, "from=2026-01-01T22:04:05-05:00": 2,
	} {
		assert.Equal(t, want, statsOf(server.Client, query).Games, query)
	}

	limited := statsOf(server.Client, "limit=1")
	assert.Len(t, limited.Players, 1)
	assert.EqualValues(t, 3, limited.PlayerCount, "the seats with no name are left out")
}

func TestStatsRefuseWhatTheyCannotRead(t *testing.T) {
	server := apitest.Start(t)
	for query, cause := range map[string]string{
		"from=01/02/2026": "from must be a day", "to=2026-02-30": "to must be a day", "to=0001-01-01T00:00:00Z": "1970",
		"from=2026-01-02T10:00:00": "from must be a day", "from=2026-01-03&to=2026-01-02": "from is after to",
		"source=servers": "source must be", "source=all,seed": "source must be", "rules=three-deck": "rules must be",
		"limit=0": "limit must be", "limit=1001": "limit must be", "format=xml": "format must be", "since=2026": "unknown query parameter",
		"collection=": "collection is a secret", "bot=%00": "bot must be", "player=" + strings.Repeat("x", 65): "at most 64",
	} {
		assert.Contains(t, server.Get("/stats?"+query, "").Refused(problem.BadRequest), cause, query)
	}
}

func TestStatsTakeTheirTurnInThePool(t *testing.T) {
	analysis := pool.New(1, 0)
	server := apitest.Start(t, func(_ *table.Config, api *handlers.Config) { api.Analysis = analysis })
	require.NoError(t, analysis.Offer(t.Context(), func() error {
		server.Get("/stats", "").Refused(problem.Unavailable)
		return nil
	}))
	server.Get("/stats", "").Expect(http.StatusOK)
}

func TestStatsAsCSV(t *testing.T) {
	server := apitest.Start(t)
	club := "collection=" + url.QueryEscape(statsClub)
	headers := "Name 0: =1+1\nName 1: 小李, \"王\"\nBot 2: @cmd\n"
	server.Post("/replays?"+club, "", headers+typedGame).Expect(http.StatusCreated)

	answer := server.Get("/stats?format=CSV&source=import&"+club, "").Expect(http.StatusOK)
	assert.Equal(t, "text/csv; charset=utf-8", answer.Header.Get("Content-Type"))
	text, marked := strings.CutPrefix(string(answer.Body), "\uFEFF")
	assert.True(t, marked, "Excel needs the byte-order mark")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	assert.Len(t, rows, 1+4+4+3+14+1+9)
	for _, line := range []string{
		"section,item,role,count,wins,win_share,score,mean_score,share,per_game",
		"games,played_out,,1,,,,,,", "bid,1,landlord,0,0,,,,,", "bid,2,landlord,1,1,1.0000,,,,", "bombs,all,,1,,,,,,1.0000",
		"kind,straight,,2,,,,,0.1667,2.0000", "players,all,,3,,,,,,",
		"person,'=1+1,landlord,1,1,1.0000,8,8.0000,,", "person,'=1+1,farmer,0,0,,0,,,",
		`person,"小李, ""王""",total,1,0,0.0000,-4,-4.0000,,`, "bot,'@cmd,farmer,1,0,0.0000,-4,-4.0000,,",
	} {
		assert.Contains(t, "\n"+text, "\n"+line+"\r\n")
	}
}
