package handlers_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestAPhraseReachesStreamsAndPollsOnAnyServerAsAView(t *testing.T) {
	server := apitest.Start(t)
	game := server.Create(plus(inPlay, fields{"turn_seconds": 30}))
	elsewhere := game.Via(peerOf(server).Client)
	stream := follow(t, elsewhere, nobody, "")
	before := dataOf[wire.View](t, stream.next(), "view", "0")
	poll := later(func() *apitest.Response { return elsewhere.Get(2, "?wait=60&after_version=0") })
	server.Clock.Advance(time.Second)

	game.Post(0, "/phrases", fields{"phrase": "hello"}).Expect(http.StatusOK)
	for _, view := range []wire.View{dataOf[wire.View](t, stream.next(), "view", ""), apitest.Read[wire.View](poll(), http.StatusOK)} {
		assert.Equal(t, &wire.Said{Phrase: "hello", At: server.Clock.Now()}, view.Seats[0].Said)
		assert.Equal(t, before.Deadline, view.Deadline, "talking buys no time")
	}

	server.Clock.Advance(time.Second)
	tooSoon := elsewhere.Post(0, "/phrases", fields{"phrase": "hurry"})
	tooSoon.Refused(problem.RateLimited)
	assert.Equal(t, "2", tooSoon.Header.Get("Retry-After"))
	game.Post(1, "/phrases", fields{"phrase": "hurry"}).Expect(http.StatusOK)
	game.Post(nobody, "/phrases", fields{"phrase": "hello"}).Refused(problem.Unauthorized)
	assert.Contains(t, game.Post(2, "/phrases", fields{"phrase": "I have the rocket"}).Refused(problem.BadRequest), "hello or good_luck")
}

func TestEveryDescribedPhraseCanBeSaidAfterTheGame(t *testing.T) {
	description, err := apitest.OpenAPI()
	require.NoError(t, err)
	described := description.Components.Schemas["NewPhrase"].Value.Properties["phrase"].Value.Enum
	require.Len(t, described, len(wire.Phrases))
	server := apitest.Start(t)
	game := server.Create(inPlay)
	record := game.PlayOut()
	for _, phrase := range described {
		game.Post(0, "/phrases", fields{"phrase": phrase}).Expect(http.StatusOK)
		server.Clock.Advance(3 * time.Second)
	}
	assert.Equal(t, record, game.PlayOut(), "the record has none of it")
}
