package table_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/dev/apitest"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/replay"
)

func TestAStuckReaderHoldsNoGameUpAndMissesNoMove(t *testing.T) {
	var api *handlers.Config
	server := apitest.Start(t, func(_ *table.Config, config *handlers.Config) { api = config })
	game := server.Create(`{"seed": "slow"}`)

	var record replay.Record
	var moves []replay.Move
	views := 0
	err := api.Tables.Stream(t.Context(), game.ID, store.Caller{}, nil, func(events []table.Event) error {
		if views++; views == 1 {
			record = game.PlayOut() // the whole game goes by while this send is stuck
		}
		for _, event := range events[:len(events)-1] {
			moves = append(moves, event.Data.(replay.Move))
		}
		return nil
	})
	require.NoError(t, err)
	assert.Equal(t, record.Moves, moves)
	assert.Equal(t, 2, views, "so far behind, it skips to the latest view")
}
