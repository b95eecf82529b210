package handlers_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

func TestEveryFieldOfCardsTakesTheSpellings(t *testing.T) {
	server := apitest.Start(t)
	for want, request := range map[string]fields{
		"B":    {"cards": []string{"BJ"}},
		"3":    {"cards": []string{"D3"}, "hand": "333"},
		"BBRR": {"cards": "王炸"},
		"R":    {"rules": "one-deck", "cards": "X", "hand": "3 x X"},
		"5559": {"rules": "one-deck", "cards": "三个5带9"},
	} {
		assert.Equal(t, want, apitest.Read[wire.Validation](server.Post("/hands/validate", "", request), http.StatusOK).Play.Text)
	}
	assert.False(t, apitest.Read[wire.Validation](server.Post("/hands/validate", "", fields{"cards": []string{"D3"}, "hand": "S3 H3"}), http.StatusOK).Valid)

	solved := apitest.Read[wire.Solution](server.Post("/hands/solve", "", fields{"rules": "one-deck", "hands": []string{"X", "3"}, "against": "x"}), http.StatusOK)
	assert.True(t, *solved.Wins)
	hints := advice(server.Client, fields{"rules": "one-deck", "seat": 1, "hand": "3344 5566 7788 99TT X", "landlord": 0, "moves": []fields{playing("x")}})
	assert.Len(t, hints, 2, "the big joker, or a pass")
}

func TestASetDealsLandlordMayHoldTheKitty(t *testing.T) {
	server := apitest.Start(t)
	hands := []string{"33344455566677788", "3456789TJQKAAA2222 王炸", "8999TTTJJJQQQKKKA"}
	request := func(deal fields) fields {
		return fields{"rules": "one-deck", "deal": plus(fields{"hands": hands}, deal)}
	}
	for kitty, deal := range map[[3]int]fields{{44, 45, 48}: {"kitty": "AA2", "landlord": 1, "bid": 2}, {3, 7, 11}: {}} {
		view := server.Create(request(deal)).View(1, "")
		assert.Equal(t, 1, *view.Landlord)
		assert.Len(t, view.You.Hand, 20)
		assert.Equal(t, kitty[:], view.Kitty)
	}
	assert.Contains(t, server.Post("/games", "", request(fields{"kitty": "333"})).Refused(problem.BadRequest), "do not hold the kitty")
	assert.Contains(t, server.Post("/games", "", request(fields{"landlord": 0, "bid": 1})).Refused(problem.BadRequest), "hand 1 needs 17 cards")
}

func TestAnImportHeedsACharsetAndWarnsWithoutOne(t *testing.T) {
	server := apitest.Start(t)
	send := func(path, contentType string) *apitest.Response {
		body := "Name 0: M\xfcller\n" + strings.NewReplacer("大王", "R", "小王", "B", "过", "P", "不出", "P").Replace(typedGame)
		return server.Do(apitest.Request{Method: http.MethodPost, Path: path, Body: body, Header: map[string]string{"Content-Type": contentType, "Accept-Language": "zh"}})
	}
	stated := apitest.Read[replay.Record](send("/replays", `text/plain; Charset="Windows-1252"`), http.StatusCreated)
	assert.Equal(t, "Müller", *stated.Seats[0].Name)
	assert.Empty(t, stated.Warnings)

	guessed := apitest.Read[replay.Record](send("/replays", "text/plain"), http.StatusCreated)
	require.Len(t, guessed.Warnings, 1)
	assert.Contains(t, guessed.Warnings[0], "第 1 行：文本不是 UTF-8，已按 GBK 读取")
	assert.Equal(t, guessed.Warnings, apitest.Read[wire.ImportedPack](send("/replays/import", "text/plain"), http.StatusOK).Warnings)
	assert.Equal(t, stated.ID, apitest.Read[wire.ImportedPack](send("/replays/import", "text/plain; charset=latin1"), http.StatusOK).Games[0].ID)
	assert.Equal(t, guessed.Moves, imported(server.Client, "/replays", guessed, http.StatusCreated).Moves, "an answer with warnings is still a record")

	send("/replays", "text/plain; charset=utf-8").Refused(problem.BadRecord)
	assert.Contains(t, send("/replays", "text/plain; charset=ansi").Refused(problem.BadRequest), "ansi")
	assert.Equal(t, 3, storedGames(t, server))
}

func TestAPreviewShowsEachRecordAndStoresNothing(t *testing.T) {
	server := apitest.Start(t)
	text := strings.Replace(typedGame, "pass; AA", "pass; 99", 1) + oneLineGame + "[4 -2 -2]\nnonsense"
	read := apitest.Read[wire.Preview](server.Post("/replays/preview", "", text), http.StatusOK).Data
	require.Len(t, read, 3)
	assert.EqualValues(t, 11, read[0].Problem.Params["line"])
	assert.Len(t, read[0].Record.Moves, 15)
	assert.Nil(t, read[1].Problem)
	assert.Len(t, read[1].Warnings, 1)
	assert.Nil(t, read[2].Record)
	assert.Zero(t, storedGames(t, server))
	server.Post("/replays/preview", "", "\n").Refused(problem.BadRecord)
}
