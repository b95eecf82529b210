package handlers_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/study/review"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/wire"
)

func reviewOf(server *apitest.Server, id string) wire.Review {
	return apitest.Read[wire.Review](server.Get("/replays/"+id+"/review", ""), http.StatusOK)
}

func TestAReviewIsTheSameForAGameItsImportAndItsFork(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	game := server.Create(map[string]any{"rules": "one-deck", "seed": "7", "options": map[string]any{"doubling": true}})
	record := game.PlayOut()
	reviewed := reviewOf(server, game.ID)
	require.Len(t, reviewed.Moves, len(record.Moves))
	assert.Equal(t, review.Version, reviewed.Version)
	last := reviewed.Moves[len(record.Moves)-1]
	assert.Equal(t, *record.Result.Winner == engine.Landlord, *last.LandlordWin == 1)

	imported := apitest.Read[struct{ ID string }](server.Post("/replays", "", record), http.StatusCreated)
	assert.Equal(t, reviewed, reviewOf(server, imported.ID))

	fork := server.Created(server.Post("/replays/"+game.ID+"/fork", "", map[string]any{"step": len(record.Moves) - 3}))
	fork.PlayOut()
	assert.Equal(t, reviewed, reviewOf(server, fork.ID))
}

func TestAbandonedGamesAreReviewed(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	untouched, begun := server.Create(map[string]any{}), server.Create(map[string]any{"seed": "7"})
	for range 9 {
		begun.Step()
	}
	moves := map[*apitest.Game]int{untouched: 0, begun: 9}
	versions := map[*apitest.Game]int{}
	for game := range moves {
		versions[game] = game.View(apitest.Spectator, "").Version
	}
	server.Clock.Advance(apitest.AbandonAfter)
	for game, count := range moves {
		require.Equal(t, engine.PhaseFinished, game.Await(versions[game]).Phase)
		reviewed := reviewOf(server, game.ID)
		assert.Len(t, reviewed.Moves, count)
		assert.Len(t, reviewed.Seats, 4)
		assert.Nil(t, reviewed.TurningPoint)
	}
}

func TestAReviewIsRefusedAsItsRecordIs(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	game := server.Create(map[string]any{"rules": "one-deck"})
	server.Get("/replays/"+game.ID+"/review", game.Tokens[0]).Refused(problem.GameNotFinished)
	server.Get("/replays/nosuchgame/review", "").Refused(problem.NotFound)
	game.PlayOut()
	server.Get("/replays/"+game.ID+"/review", "wrong").Refused(problem.Unauthorized)

	_, err := testdb.Connect(t, server.DB).Exec("DELETE FROM moves WHERE game_id = $1 AND seq = 4", game.ID)
	require.NoError(t, err)
	assert.Contains(t, server.Get("/replays/"+game.ID+"/review", "").Refused(problem.Internal), "damaged")
}

func TestAStoredReviewNeedsNoCoreEvenAfterARestart(t *testing.T) {
	t.Parallel()
	analysis := pool.New(1, 0)
	server := apitest.Start(t, func(_ *table.Config, api *handlers.Config) { api.Analysis = analysis })
	stored, fresh := server.Create(map[string]any{"rules": "one-deck"}), server.Create(map[string]any{"rules": "one-deck"})
	stored.PlayOut()
	fresh.PlayOut()
	first := reviewOf(server, stored.ID)
	server.Restart()

	require.NoError(t, analysis.Offer(t.Context(), func() error { // which fills the pool
		assert.Equal(t, first, reviewOf(server, stored.ID))
		server.Get("/replays/"+fresh.ID+"/review", "").Refused(problem.Unavailable)
		return nil
	}))
	assert.NotEmpty(t, reviewOf(server, fresh.ID).Moves)
}
