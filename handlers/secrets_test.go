package handlers_test

import (
	"database/sql"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
)

// everything returns the raw bytes of what a seat can get from every route that
// knows of games. Its requests for changes are all refused.
func everything(t *testing.T, game *apitest.Game, seat int) string {
	description, err := apitest.OpenAPI()
	require.NoError(t, err)
	var seen strings.Builder
	for _, route := range description.Paths.InMatchingOrder() {
		path, underAPI := strings.CutPrefix(strings.NewReplacer("{id}", game.ID, "{n}", "0").Replace(route), "/api/v1")
		if !underAPI || path == "/tournaments/daily" || path == "/puzzles/next" { // both are drawn at random
			continue
		}
		item, requests := description.Paths.Value(route), []apitest.Request{}
		switch {
		case strings.HasSuffix(path, "/events"):
			fmt.Fprintln(&seen, follow(t, game, seat, "0").untilView())
		case path == "/games/"+game.ID:
			requests = append(requests, apitest.Request{Method: http.MethodGet, Path: path + "?include=moves,legal_moves"})
		case item.Get != nil:
			requests = append(requests, apitest.Request{Method: http.MethodGet, Path: path})
		}
		if item.Post != nil && strings.Contains(route, "{id}") {
			for _, body := range []any{nil, playing([]int{45}), playing("2222"), plus(playing("K"), fields{"seq": 0}), fields{"step": 0}} {
				requests = append(requests, apitest.Request{Method: http.MethodPost, Path: path, Body: body})
			}
		}
		for _, request := range requests {
			request.Token = game.Token(seat)
			response := game.Client.Do(request)
			response.Header.Del("Date")
			response.Header.Del("X-Request-Id")
			fmt.Fprintln(&seen, route, response.Status, response.Header, string(response.Body))
		}
	}
	return strings.ReplaceAll(seen.String(), game.ID, "ID")
}

// If any byte depended on a hidden card, two games that differ only there would
// give different bytes.
func TestNoByteDependsOnCardsThatTheCallerCannotSee(t *testing.T) {
	own := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}
	var transcripts [2]string
	for i, hidden := range []fields{
		{"hands": []any{own, "777 8888 9999 TTTT JJ", "JJ QQQQ KKKK AAAA 222"}, "kitty": "2BR"},
		{"hands": []any{own, "777 AAAA KKKK 2222 BR", "8888 9999 TTTT JJJJ Q"}, "kitty": "QQQ"},
	} {
		game := apitest.Start(t).Create(fields{
			"rules": "one-deck", "public": true, "options": fields{"kitty": "hidden"}, "deal": hidden,
		})
		for seq, move := range []fields{passMove, {"action": "bid", "bid": 3}, playing("7"), passMove, playing("3333")} {
			transcripts[i] += everything(t, game, 0) + everything(t, game, nobody)
			game.Move([]int{0, 1, 1, 2, 0}[seq], move)
		}
	}
	assert.Contains(t, transcripts[0], `"text":"33334444555566667"`)
	assert.Equal(t, transcripts[0], transcripts[1])
}

func TestNoByteDependsOnTheWildRankDuringTheBidding(t *testing.T) {
	var transcripts [2]string
	for rank := range transcripts {
		game := apitest.Start(t).Create(fields{"preset": "wild", "public": true, "deal": plus(plainDeal, fields{"wild_rank": rank})})
		for seat, move := range []fields{passMove, {"action": "bid", "bid": 1}} {
			transcripts[rank] += everything(t, game, seat) + everything(t, game, nobody)
			game.Move(seat, move)
		}
	}
	assert.Contains(t, transcripts[0], `"wild_rank":null`)
	assert.Equal(t, transcripts[0], transcripts[1])
}

func TestSeedsTokensAndLabelsStaySecret(t *testing.T) {
	const collection, key = "a-collection-label", "an-idempotency-key"
	server := apitest.Start(t)
	for _, seed := range []any{nil, "a-chosen-seed"} {
		game := server.Created(keyed(server.Client, "/games", fmt.Sprint(key, seed), fields{
			"seed": seed, "public": true, "collection": collection, "seats": []fields{{}, {}, {}, {"open": true}},
		}))
		game.Join(fields{"entropy": "some-entropy"})
		seen := everything(t, game, nobody) + everything(t, game, 1)
		for range 6 {
			game.Step()
		}
		seen += everything(t, game, nobody) + string(server.Get("/games?collection="+collection, "").Body) + string(game.Get(2, "").Body)

		record := game.PlayOut()
		forEver := append([]string{collection, key}, game.Tokens...)
		for _, secret := range append([]string{*record.Seed, "some-entropy"}, forEver...) {
			assert.NotContains(t, seen, secret)
			assert.NotContains(t, server.Log.String(), secret)
		}
		assert.NotContains(t, server.Log.String(), game.ID)

		stored := dump(t, testdb.Connect(t, server.DB), "games", "seats", "sealed_answers")
		assert.Contains(t, stored, *record.Seed)
		for _, secret := range forEver {
			assert.NotContains(t, everything(t, game, nobody), secret)
			assert.NotContains(t, stored, secret)
		}
	}
}

func dump(t *testing.T, db *sql.DB, tables ...string) string {
	var text strings.Builder
	for _, table := range tables {
		rows, err := db.Query("SELECT * FROM " + table)
		require.NoError(t, err)
		columns, err := rows.Columns()
		require.NoError(t, err)
		cells := make([]any, len(columns))
		for i := range cells {
			cells[i] = new(sql.NullString)
		}
		for rows.Next() {
			require.NoError(t, rows.Scan(cells...))
			fmt.Fprintln(&text, cells...)
		}
		require.NoError(t, rows.Err())
	}
	return text.String()
}
