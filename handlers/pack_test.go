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
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

const packClub = "collection=a-club-with-many-matches"

// matchPack is a file of different matches of Botzone's game 2.
func matchPack(t testing.TB, matches int) (pack string) {
	for seed := range matches {
		pack += enginetest.BotzoneLog(enginetest.BotzoneGame(t, "botzone", uint64(seed), 1000))
	}
	return pack
}

func TestABotzoneLogImports(t *testing.T) {
	server := apitest.Start(t)
	game := enginetest.BotzoneGame(t, "botzone-1", 1, 1000)
	record := apitest.Read[replay.Record](server.Post("/replays", "", enginetest.BotzoneLog(game)), http.StatusCreated)
	assert.Equal(t, game.Result().Scores, record.Result.Scores)
	assert.Equal(t, engine.ShuttlesOneWing, record.Options.Shuttles)
	requireStoredSoundly(t, server, record.ID)
	assert.Contains(t, server.Post("/replays", "", matchPack(t, 2)).Refused(problem.BadRecord), "one record at a time")
}

func TestAPackStoresItsGoodRecordsAndNamesTheOthers(t *testing.T) {
	server := apitest.Start(t)
	faulted := enginetest.BotzoneLog(enginetest.BotzoneGame(t, "botzone", 9, 6))
	request := apitest.Request{
		Method: http.MethodPost, Path: "/replays/import?" + packClub, Body: matchPack(t, 2) + "{\"log\": []}\n" + faulted + faulted,
		Header: map[string]string{"Idempotency-Key": "a key for this one pack", "Accept-Language": "zh"},
	}
	pack := apitest.Read[wire.ImportedPack](server.Do(request), http.StatusOK)
	require.Len(t, pack.Games, 4)
	require.Len(t, pack.Refused, 1)
	assert.Equal(t, wire.ImportedGame{Line: 5, ID: pack.Games[2].ID}, pack.Games[3])
	assert.Equal(t, 3, pack.Refused[0].Line)
	assert.Contains(t, pack.Refused[0].Problem.Detail, "第 3 行")
	assert.Equal(t, pack, apitest.Read[wire.ImportedPack](server.Do(request), http.StatusOK), "the key gets the first answer")

	request.Header = nil
	for i, game := range apitest.Read[wire.ImportedPack](server.Do(request), http.StatusOK).Games {
		assert.Equal(t, wire.ImportedGame{Line: pack.Games[i].Line, ID: pack.Games[i].ID}, game)
	}
	stats := apitest.Read[wire.Stats](server.Get("/stats?source=import&"+packClub, ""), http.StatusOK)
	assert.Equal(t, []int64{2, 1}, []int64{stats.PlayedOut, stats.Abandoned})
}

func TestAPackThatIsRefusedStoresNothing(t *testing.T) {
	server := apitest.Start(t)
	send := func(body string) *apitest.Response { return server.Post("/replays/import?"+packClub, "", body) }
	assert.Contains(t, send(strings.Repeat(matchPack(t, 1), 101)).Refused(problem.TooLarge), "at most 100 records")
	assert.Contains(t, send(strings.Repeat("no record\n", 200)).Refused(problem.BadRecord), "line 1")
	assert.Contains(t, send("\n").Refused(problem.BadRecord), "no record")
	assert.Empty(t, apitest.Read[wire.GameList](server.Get("/replays?"+packClub, ""), http.StatusOK).Data)
	send(strings.Repeat(matchPack(t, 1), 100)).Expect(http.StatusOK)
}

func TestEachNewGameOfAPackIsCounted(t *testing.T) {
	server := limited(t, limit.Config{GamesPerMinute: 2, Loopback: true})
	server.Post("/replays/import", "", matchPack(t, 5)).Expect(http.StatusOK)
	server.Clock.Advance(119 * time.Second)
	server.Post("/games", "", nil).Refused(problem.RateLimited)
	server.Clock.Advance(2 * time.Second)
	server.Post("/games", "", nil).Expect(http.StatusCreated)
}
