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
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

func TestTheDefaultGameHasTwoDecksAndFourTokens(t *testing.T) {
	server := apitest.Start(t)
	for _, body := range []string{"", "{}", "\uFEFF {\r\n}\r\n", `{"Rules": " TWO-DECK ", "seed": null, "seats": null}`} {
		created := apitest.Read[wire.Created](server.Post("/games", "", body), http.StatusCreated)
		assert.Equal(t, "two-deck", created.Rules)
		assert.Equal(t, replay.SourceServer, created.Source)
		assert.Equal(t, engine.TwoDeck().Options(), created.Options)
		assert.Len(t, *created.Commitment, 64)
		assert.Nil(t, created.You)
		require.Len(t, created.Tokens, 4)
		assert.NotContains(t, created.Tokens, (*string)(nil))
	}
}

func TestASeedDealsAsTheRulesSay(t *testing.T) {
	server := apitest.Start(t)
	for given, seed := range map[string]string{`42`: "42", `"42"`: "42", `" 种子 "`: " 种子 ", `123456789012345678901234567`: "123456789012345678901234567"} {
		game := server.Create(`{"rules": "one-deck", "seed": ` + given + `}`)
		deal, view := engine.OneDeck().Shuffle(seed, nil, 0), game.View(1, "")
		assert.Equal(t, deal.Hands[1].Indices(), view.You.Hand, given)
		assert.Equal(t, deal.FirstBidder, *view.Turn)
		assert.Equal(t, replay.SourceSeed, view.Source)
		assert.Nil(t, view.Commitment, "a chosen seed could be guessed from it")
	}
}

func TestASetDealCanSkipTheBidding(t *testing.T) {
	game := apitest.Start(t).Create(inPlay)
	view := game.View(0, "")
	assert.Equal(t, engine.PhasePlaying, view.Phase)
	assert.Equal(t, "33344556677899TTJ2BR", view.You.Text)
	assert.Equal(t, []int{0, 1, 2}, view.You.Hand[:3], "text takes the lowest unused indices")
	assert.Equal(t, []int{51, 52, 53}, view.Kitty)
	assert.Equal(t, []int{1, 2, 2, 2, 2, 3, 2, 2, 3, 4, 4, 4, 3, 0, 0}, view.You.Unseen)

	record := game.PlayOut()
	require.NoError(t, record.Verify())
	assert.Nil(t, record.Seed)
	assert.Equal(t, 2, *record.Deal.Bid)
	again := game.Client.Create(fields{"rules": "one-deck", "deal": record.Deal})
	assert.Equal(t, view.You, again.View(0, "").You)
}

func TestThreePassedDealsEndAGame(t *testing.T) {
	game := apitest.Start(t).Create(fields{"rules": "one-deck", "seed": "42"})
	view := game.View(nobody, "")
	for seq := range 9 {
		assert.Equal(t, seq/3, view.DealNumber)
		view = game.Move(*view.Turn, passMove)
	}
	assert.Equal(t, &replay.Result{Reason: engine.AllPassed, Scores: []int{0, 0, 0}}, view.Result)
	record := game.PlayOut()
	assert.Equal(t, 2, record.Deal.Number)
	assert.NoError(t, record.Verify())
}

func keyed(client *apitest.Client, path, key string, body any) *apitest.Response {
	return client.Do(apitest.Request{Method: http.MethodPost, Path: path, Body: body, Header: map[string]string{"Idempotency-Key": key}})
}

func TestAKeyGetsItsFirstAnswerForADay(t *testing.T) {
	const key = "0123456789abcdef"
	server := apitest.Start(t)
	keyed(server.Client, "/games", key, `{"rules": "no-deck"}`).Refused(problem.BadRequest)
	first := keyed(server.Client, "/games", key, `{"public": true, "seed": 12345678901234567890}`).Expect(http.StatusCreated)
	server.Created(first).Step()

	server.Restart()
	server.Clock.Advance(24*time.Hour - time.Second)
	again := keyed(server.Client, "/games", key, `{"seed":12345678901234567890,"public":true}`).Expect(http.StatusCreated)
	assert.Equal(t, string(first.Body), string(again.Body))
	keyed(server.Client, "/games", key, `{"public": true, "seed": 12345678901234567891}`).Refused(problem.KeyReused)
	assert.Len(t, listed(server.Client, "/games"), 1)

	server.Clock.Advance(time.Second)
	keyed(server.Client, "/games", key, `{"public": true}`).Expect(http.StatusCreated)
	assert.Len(t, listed(server.Client, "/games"), 2)
}

func TestRacedRequestsWithOneKeyActOnce(t *testing.T) {
	const key = "a key for two paths"
	server := apitest.Start(t)
	creations, statuses := atOnce(8, func(int) *apitest.Response {
		return keyed(server.Client, "/games", key, fields{"rules": "one-deck", "public": true, "seats": threeOpen})
	})
	require.Equal(t, map[int]int{http.StatusCreated: 8}, statuses)
	game := server.Created(creations[0])
	assert.Equal(t, []string{game.ID}, listed(server.Client, "/games"))

	joins, statuses := atOnce(8, func(int) *apitest.Response { return keyed(server.Client, "/games/"+game.ID+"/join", key, nil) })
	require.Equal(t, map[int]int{http.StatusOK: 8}, statuses)
	for i := range joins {
		assert.Equal(t, creations[0].Body, creations[i].Body)
		assert.Equal(t, joins[0].Body, joins[i].Body)
	}
	assert.Equal(t, 1, game.View(nobody, "").Version)
}
