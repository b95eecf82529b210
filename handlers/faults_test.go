package handlers_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestVerifyNamesWhatWasTamperedWith(t *testing.T) {
	server := apitest.Start(t)
	db := testdb.Connect(t, server.DB)
	for change, field := range map[string]string{
		"UPDATE games SET seed = 'other' WHERE id = $1":                          "commitment",
		"UPDATE games SET scores = '[0,0,0]' WHERE id = $1":                      "result",
		"UPDATE games SET bid = 9 WHERE id = $1":                                 "result",
		"UPDATE games SET options = '{' WHERE id = $1":                           "options",
		"UPDATE moves SET cards = '[53]' WHERE game_id = $1 AND seq = 3":         "moves",
		"UPDATE moves SET rank = rank + 1 WHERE game_id = $1 AND seq = 3":        "moves",
		"DELETE FROM moves WHERE game_id = $1 AND seq = 5":                       "moves",
		"DELETE FROM seats WHERE game_id = $1 AND seat = 2":                      "seats",
		"UPDATE seat_totals SET bomb = bomb + 1 WHERE game_id = $1 AND seat = 0": "result",
	} {
		game := server.Create(fields{"rules": "one-deck", "seed": "42"})
		game.PlayOut()
		_, err := db.Exec(change, game.ID)
		require.NoError(t, err)
		verdict := apitest.Read[wire.Verdict](server.Get("/replays/"+game.ID+"/verify", ""), http.StatusOK)
		assert.False(t, verdict.OK, change)
		assert.Equal(t, field, verdict.Field, change)
	}
}

func TestASeedThatWasAlteredOrRemovedFailsToVerify(t *testing.T) {
	server := apitest.Start(t)
	db := testdb.Connect(t, server.DB)
	for _, test := range []struct {
		change, field string
		reason        phrase.Reason
		steps         int
	}{
		{"seed = 'other'", "commitment", "wrong_commitment", http.StatusInternalServerError},
		{"seed = 'other', commitment = '" + engine.Commitment("other") + "'", "deal", "wrong_hand", http.StatusInternalServerError},
		{"commitment = NULL", "commitment", "wrong_commitment", http.StatusOK},
		{"seed = NULL", "seed", "missing_seed", http.StatusOK},
		{"seed = NULL, commitment = NULL", "seed", "missing_seed", http.StatusOK},
		{"seed = NULL, commitment = NULL, source = 'seed'", "seed", "missing_seed", http.StatusOK},
		{"seed = NULL, source = 'deal'", "commitment", "commitment_without_seed", http.StatusOK},
	} {
		game := server.Create(fields{"rules": "one-deck"})
		game.Move(*game.View(0, "").Turn, fields{"action": "bid", "bid": 3})
		game.PlayOut()
		_, err := db.Exec("UPDATE games SET "+test.change+" WHERE id = $1", game.ID)
		require.NoError(t, err)
		verdict := apitest.Read[wire.Verdict](server.Get("/replays/"+game.ID+"/verify", ""), http.StatusOK)
		assert.Equal(t, []any{false, test.field, test.reason}, []any{verdict.OK, verdict.Field, verdict.Reason}, test.change)
		server.Get("/replays/"+game.ID, "").Expect(http.StatusOK)
		server.Get("/replays/"+game.ID+"/steps/0", "").Expect(test.steps)
	}
}

func TestADamagedGameIsReportedAndHarmsNoOther(t *testing.T) {
	server := apitest.Start(t)
	damaged, sound := server.Create(plus(onAClock, fields{"public": true})), server.Create(plus(onAClock, fields{"public": true}))
	damaged.Move(0, playing("3"))
	server.Stop()
	_, err := testdb.Connect(t, server.DB).Exec("UPDATE moves SET cards = '[47]' WHERE game_id = $1", damaged.ID)
	require.NoError(t, err)
	_, err = testdb.Connect(t, server.DB).Exec("UPDATE games SET created_at = created_at * 1000 WHERE id = $1", damaged.ID)
	require.NoError(t, err)
	server.Resume()
	server.Clock.Advance(30 * time.Second)

	assert.Equal(t, 1, sound.Await(0).Seq)
	assert.Contains(t, damaged.Get(nobody, "").Refused(problem.Internal), "damaged")
	assert.Len(t, listed(server.Client, "/games"), 2)
	assert.Contains(t, server.Log.String(), "game "+damaged.ID+" differs in its moves")
	assert.NotContains(t, server.Log.String(), "card 47")
}

func TestAPanicFailsOnlyItsOwnRequest(t *testing.T) {
	server := apitest.Start(t, func(tables *table.Config, _ *handlers.Config) {
		tables.NewBot = func(string) (bot.Bot, error) { panic("a private detail") }
	})
	game := server.Create(fields{"seats": []fields{{}, {}, {}, {"open": true}}})
	failed := game.Post(0, "/bots", nil)
	assert.NotContains(t, failed.Refused(problem.Internal), "a private detail")
	assert.Regexp(t, "request_id="+failed.Header.Get("X-Request-Id")+".*a private detail", server.Log.String())
	assert.Equal(t, 3, game.Join(nil), "the game's lock was let go")
}
