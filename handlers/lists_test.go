package handlers_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// listed returns the ids on a list's first page.
func listed(client *apitest.Client, path string) []string {
	ids := []string{}
	for _, game := range apitest.Read[apitest.List[wire.Summary]](client.Get(path, ""), http.StatusOK).Data {
		ids = append(ids, game.ID)
	}
	return ids
}

func TestListsFilter(t *testing.T) {
	const club = "our club's secret label"
	server := apitest.Start(t)
	create := func(body fields) *apitest.Game {
		server.Clock.Advance(time.Second)
		return server.Create(body)
	}
	create(fields{"seats": []fields{{"name": "Ann"}, {}, {}, {}}})
	done := create(plus(inPlay, fields{"public": true, "collection": club, "seats": []fields{{"name": "Ann"}, {"name": "ann"}, {}}}))
	done.PlayOut()
	waiting := create(fields{"public": true, "seats": []fields{{"name": " 小明'%"}, {"open": true}, {}, {}}}).ID
	inClub := create(plus(inBidding, fields{"collection": club})).ID

	for path, want := range map[string][]string{
		"/games":                                    {waiting, done.ID},
		"/games?phase=Waiting":                      {waiting},
		"/games?phase=bidding":                      {},
		"/games?rules=one-deck":                     {done.ID},
		"/games?open=true":                          {waiting},
		"/games?open=false":                         {done.ID},
		"/games?player=ANN":                         {done.ID},
		"/games?player=%E5%B0%8F%E6%98%8E'%25":      {waiting},
		"/games?player=%25":                         {},
		"/games?collection=our+club's+secret+label": {inClub, done.ID},
		"/games?collection=our+club's+secret+label&phase=bidding": {inClub},
		"/games?collection=another+club's+label":                  {},
		"/replays":                                                {done.ID},
		"/replays?phase=waiting":                                  {},
		"/replays?collection=our+club's+secret+label":             {done.ID},
	} {
		assert.Equal(t, want, listed(server.Client, path), path)
	}
	summary := apitest.Read[apitest.List[wire.Summary]](server.Get("/replays", ""), http.StatusOK).Data[0]
	assert.Equal(t, done.View(nobody, "").Result, summary.Result)
}

func TestPagesMissNothingWhileGamesAreAdded(t *testing.T) {
	server := apitest.Start(t)
	body := fields{"public": true, "seats": []fields{{"name": "Ann"}, {}, {}, {}}}
	for i := range 53 {
		server.Clock.Advance(time.Duration(i%2) * time.Second) // some share a time
		server.Create(body)
	}
	assert.Len(t, listed(server.Client, "/games"), 50)
	for _, filter := range []string{"", "&player=ann"} {
		want := listed(server.Client, "/games?limit=1000")
		var got []string
		for cursor := new(""); cursor != nil; {
			page := apitest.Read[apitest.List[wire.Summary]](server.Get("/games?limit=9&cursor="+*cursor+filter, ""), http.StatusOK)
			assert.True(t, slices.IsSortedFunc(page.Data, func(a, b wire.Summary) int { return b.CreatedAt.Compare(a.CreatedAt) }))
			for _, game := range page.Data {
				got = append(got, game.ID)
			}
			cursor = page.NextCursor
			server.Clock.Advance(time.Second)
			server.Create(body)
		}
		assert.Equal(t, want, got)
	}
}
