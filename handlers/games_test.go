package handlers_test

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func TestAGameIsPlayedAndReplaysAfterARestart(t *testing.T) {
	for _, rules := range engine.Games() {
		t.Run(rules.Name(), func(t *testing.T) {
			t.Parallel()
			server := apitest.Start(t)
			game := server.Create(map[string]any{"rules": rules.Name()})
			commitment := game.View(apitest.Spectator, "").Commitment
			var live []wire.View
			for seen := game.View(0, ""); seen.Phase != engine.PhaseFinished; seen = game.View(0, "") {
				live = append(live, seen)
				if game.Step(); len(live) == 9 {
					server.Restart()
				}
			}
			server.Restart()

			record := game.PlayOut()
			require.NoError(t, record.Verify())
			assert.Equal(t, engine.PlayedOut, record.Result.Reason)
			assert.Equal(t, *commitment, engine.Commitment(*record.Seed))
			assert.Regexp(t, `^[0-9a-f]{64}$`, *record.Seed)
			assert.JSONEq(t, `{"ok": true}`, string(server.Get("/replays/"+game.ID+"/verify", "").Body))
			require.Len(t, record.Moves, len(live))
			for n, then := range live {
				step := apitest.Read[wire.Step](server.Get("/replays/"+game.ID+"/steps/"+strconv.Itoa(n), game.Tokens[0]), http.StatusOK)
				assert.Equal(t, then.You.Hand, step.Hands[0])
				step.Seed, step.Version = nil, then.Version
				require.Equal(t, then, step.View, "step %d", n)
			}
		})
	}
}
