package handlers_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

const (
	oneLineGame = "3456789TJQKA222XD;33344455566677788;8999TTTJJJQQQKKKA;AA2;0,3456789TJQKA;1,P;2,P;0,2222AA;0,XD;"
	typedGame   = `Landlord: 0
Bid: 2
Hand 0: 3 4 5 6 7 8 8 9 9 10 10 K K K A 2 大王
Hand 1: 3 3 4 4 5 5 6 6 7 J J Q Q A A 2 小王
Hand 2: 3 4 5 6 7 7 8 8 9 9 10 10 J J Q Q 2
Kitty: K A 2

1. 34567; pass; 8 9 10 J Q
2. 3; 2; 小王; 过; 不出
3. 33445566
4. JJ; pass; AA
5. 88 99 10 10
6. KKKK
7. 2
8. 大王
`
	importClub = "the importers' secret label"
)

var inImportClub = "/replays?collection=" + url.QueryEscape(importClub)

func imported(client *apitest.Client, path string, body any, status int) replay.Record {
	return apitest.Read[replay.Record](client.Post(path, "", body), status)
}

func storedGames(t *testing.T, server *apitest.Server) int {
	count, err := server.Store.Count(t.Context(), "")
	require.NoError(t, err)
	return int(count)
}

func TestAServersRecordTravelsAsJSONAndAsText(t *testing.T) {
	for _, rules := range engine.Games() {
		t.Run(rules.Name(), func(t *testing.T) {
			home, away := apitest.Start(t), apitest.Start(t)
			seats := []fields{{"name": `小李 "Li" <b>`}, {"bot": "easy"}, {}, {}}[:rules.Seats()]
			game := home.Create(fields{"rules": rules.Name(), "options": fields{"doubling": true}, "public": true, "seats": seats})
			home.Clock.Advance(1500 * time.Millisecond)
			want := game.PlayOut()
			text := home.Get("/replays/"+game.ID+"?format=text", "").Expect(http.StatusOK)
			assert.Equal(t, "text/plain; charset=utf-8", text.Header.Get("Content-Type"))

			answer := away.Post("/replays", "", string(text.Body))
			got := apitest.Read[replay.Record](answer, http.StatusCreated)
			assert.NotEqual(t, want.ID, got.ID)
			assert.Equal(t, "/api/v1/replays/"+got.ID, answer.Header.Get("Location"))
			assert.Equal(t, got, imported(away.Client, "/replays", want, http.StatusOK), "its JSON is the same record")
			want.ID, want.Source = got.ID, replay.SourceImport
			assert.Equal(t, want, got)

			away.Restart()
			assert.Equal(t, string(answer.Body), string(away.Get("/replays/"+got.ID, "").Body))
			assert.Equal(t, want.Text(), string(away.Get("/replays/"+got.ID+"?format=text", "").Body))
			assert.JSONEq(t, `{"ok": true}`, string(away.Get("/replays/"+got.ID+"/verify", "").Body))
		})
	}
}

func TestImportTakesTypedAndOneLineGames(t *testing.T) {
	server := apitest.Start(t)
	for body, scores := range map[string][]int{typedGame: {8, -4, -4}, oneLineGame: {8, -4, -4}} {
		record := imported(server.Client, "/replays", body, http.StatusCreated)
		assert.Equal(t, scores, record.Result.Scores)
		assert.Equal(t, body == oneLineGame, record.Result.Spring)
		assert.Equal(t, replay.SourceImport, record.Source)
		assert.Nil(t, record.Seed)
		assert.Equal(t, server.Clock.Now().UTC(), record.FinishedAt, "a game with no date has that of its import")
		assert.JSONEq(t, `{"ok": true}`, string(server.Get("/replays/"+record.ID+"/verify", "").Body))
		server.Get("/replays/"+record.ID+"/steps/3", "").Expect(http.StatusOK)
		server.Post("/games/"+record.ID+"/join", "", nil).Refused(problem.TableFull)

		server.Clock.Advance(time.Hour)
		assert.Equal(t, record, imported(server.Client, "/replays", body, http.StatusOK))
	}
	assert.Equal(t, 2, storedGames(t, server))
}

func TestAFileFromAWindowsEditorIsTheSameRecord(t *testing.T) {
	server := apitest.Start(t)
	clean := "Name 0: 小李\n" + typedGame
	want := imported(server.Client, "/replays", clean, http.StatusCreated)
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8 with a mark": unicode.UTF8BOM, "GBK": simplifiedchinese.GBK,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		body, err := saved.NewEncoder().String("\r\n" + strings.ReplaceAll(clean, "\n", " \r\n"))
		require.NoError(t, err)
		got := imported(server.Client, "/replays", body, http.StatusOK)
		assert.Equal(t, name == "GBK", got.Warnings != nil, name)
		got.Warnings = nil
		assert.Equal(t, want, got, name)
	}
}

func TestAnImportIsListedOnlyInTheCollectionThatTheCallerNames(t *testing.T) {
	server := apitest.Start(t)
	loose := imported(server.Client, "/replays", oneLineGame, http.StatusCreated)
	filed := imported(server.Client, inImportClub, oneLineGame, http.StatusCreated)
	assert.NotEqual(t, loose.ID, filed.ID)
	assert.Equal(t, filed, imported(server.Client, inImportClub, oneLineGame, http.StatusOK))

	// What a record says of its id, source, parent and listing is not believed.
	boast := filed
	boast.Source, boast.ForkedFrom = replay.SourceServer, &replay.Fork{GameID: loose.ID, Step: 1}
	boast.Listing = &replay.Listing{Public: true, CollectionHash: store.Hash(importClub), Table: json.RawMessage(`{"parent_public": true}`)}
	got := imported(server.Client, "/replays", boast, http.StatusCreated)
	assert.NotEqual(t, filed.ID, got.ID)
	got.ID = filed.ID
	assert.Equal(t, filed, got)

	assert.Equal(t, []string{filed.ID}, listed(server.Client, inImportClub))
	assert.Empty(t, listed(server.Client, "/replays"))
	server.Post("/replays?collection=short", "", typedGame).Refused(problem.BadRequest)
	assert.Equal(t, 3, storedGames(t, server))
}

func TestImportWithAnIdempotencyKey(t *testing.T) {
	server := apitest.Start(t)
	const key, otherKey = "the first key of this test", "the second key of this test"
	keyed(server.Client, "/replays", key, "3;4;5").Refused(problem.BadRecord) // which does not spend the key
	first := keyed(server.Client, "/replays", key, typedGame).Expect(http.StatusCreated)
	keyed(server.Client, "/replays", otherKey, typedGame).Expect(http.StatusOK)
	server.Restart()

	assert.Equal(t, first.Body, keyed(server.Client, "/replays", key, typedGame).Expect(http.StatusCreated).Body)
	assert.Equal(t, first.Body, keyed(server.Client, "/replays", otherKey, typedGame).Expect(http.StatusOK).Body)
	keyed(server.Client, "/replays", key, oneLineGame).Refused(problem.KeyReused)
	keyed(server.Client, "/replays", otherKey, oneLineGame).Refused(problem.KeyReused)
	keyed(server.Client, inImportClub, key, typedGame).Refused(problem.KeyReused)
	keyed(server.Client, "/replays", "short", oneLineGame).Refused(problem.BadRequest)
	assert.Equal(t, 1, storedGames(t, server))
}

func TestTheSameRecordSentAtOnceIsStoredOnce(t *testing.T) {
	server := apitest.Start(t)
	answers, statuses := atOnce(8, func(int) *apitest.Response { return server.Post("/replays", "", typedGame) })
	for _, answer := range answers {
		assert.Equal(t, answers[0].Body, answer.Body)
	}
	assert.Equal(t, map[int]int{http.StatusCreated: 1, http.StatusOK: 7}, statuses)
	assert.Equal(t, 1, storedGames(t, server))
}

func TestABadRecordNamesItsFaultAndStoresNothing(t *testing.T) {
	seeded := apitest.Start(t).Create(`{"rules": "one-deck", "seed": "42"}`).PlayOut()
	spoil := func(change func(*replay.Record)) string {
		record := seeded
		change(&record)
		return store.JSON(record)
	}
	server := apitest.Start(t)
	for body, cause := range map[string]string{
		"":                                       "no record",
		oneLineGame + "\n" + oneLineGame:         "line 2: more text follows",
		strings.TrimSuffix(oneLineGame, "0,XD;"): "do not finish the game",
		strings.Replace(typedGame, "pass; AA", "pass; 99", 1):                      "line 11: move 15",
		strings.Replace(typedGame, "Kitty: K A 2", "Kitty: K A 3", 1):              "deal",
		typedGame + "Winner: farmers":                                              "result",
		"Name 0: a\x07b\n" + typedGame:                                             "line 1",
		`{"rules": "one-deck", "movs": []}`:                                        "movs",
		store.JSON(seeded)[:500]:                                                   "line 1",
		spoil(func(r *replay.Record) { r.Seed = new("43") }):                       "commitment",
		spoil(func(r *replay.Record) { r.Seed, r.Commitment = new("43"), nil }):    "deal",
		spoil(func(r *replay.Record) { r.Result.Scores = []int{900, -450, -450} }): "result",
		spoil(func(r *replay.Record) { r.Format = 2 }):                             "format",
	} {
		assert.Contains(t, server.Post(inImportClub, "", body).Refused(problem.BadRecord), cause)
	}
	assert.Zero(t, storedGames(t, server))
}

func TestImportHasASizeLimit(t *testing.T) {
	server := apitest.Start(t)
	largest := strings.Repeat("\n", replay.MaxRecordBytes-len(oneLineGame)) + oneLineGame
	assert.Contains(t, server.Post("/replays", "", largest+"\n").Refused(problem.TooLarge), "524288 bytes")
	assert.Zero(t, storedGames(t, server))
	server.Post("/replays", "", largest).Expect(http.StatusCreated)
}
