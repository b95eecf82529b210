package store_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

func rowsOf(t require.TestingT, record *replay.Record) *store.Rows {
	record.ID, record.CreatedAt, record.FinishedAt, record.Listing = store.NewID(), noon, noon, &replay.Listing{Public: true}
	rows, err := store.RowsOf(record)
	require.NoError(t, err)
	return rows
}

// wildGame has a show, a soft bomb and a hard one, with tens wild.
func wildGame(t *testing.T) *store.Rows {
	typed, err := os.ReadFile("../../replay/testdata/wild.txt")
	require.NoError(t, err)
	record, err := replay.Parse(typed)
	require.NoError(t, err)
	return rowsOf(t, record)
}

func TestGamesOfAnyRulesReadBackAsTheyWereStored(t *testing.T) {
	s, ctx := open(t, testdb.New(t)), t.Context()
	enginetest.Check(t, func(t *rapid.T) {
		setup, random := enginetest.Setup(t), enginetest.Rand(t)
		game, err := engine.NewGame(setup)
		require.NoError(t, err)
		for game.Result() == nil {
			enginetest.Step(t, game, random)
		}
		record, err := replay.New(setup, game)
		require.NoError(t, err)
		want := rowsOf(t, record)
		require.NoError(t, s.Commit(ctx, want.AsNew()))
		got, err := s.Load(ctx, record.ID)
		require.NoError(t, err)
		require.Equal(t, want, got)
		require.NoError(t, got.Verify())
		require.NoError(t, s.VerifyTally(ctx, got))
	})
}

func TestAnEditOfAWildGameIsNamed(t *testing.T) {
	db := testdb.New(t)
	s, behind := open(t, db), testdb.Connect(t, db)
	for edit, cause := range map[string]string{
		"moves SET text = '45678' WHERE seq = 3":       "move 3: its cards are 45678 (straight: type 1, rank 1",
		"moves SET grade = 'hard' WHERE seq = 11":      `move 11: 99TT has the grade soft, and is given "hard"`,
		"moves SET spent = NULL WHERE seq = 11":        "move 11: its stored spent is not the ranks of its cards",
		"moves SET spent = '4567J' WHERE seq = 3":      "move 3: its stored spent is not the ranks of its cards",
		"games SET wild_rank = 8":                      "deal: the stored wild_rank is not the rank that was turned up",
		"games SET wild = FALSE":                       "options: the stored wild or clumped is not what the options say",
		"games SET deal = replace(deal, ':7}', ':8}')": "4567T cannot be played as 34567",
	} {
		rows := wildGame(t)
		require.NoError(t, s.Commit(t.Context(), rows.AsNew()))
		require.NoError(t, load(t, s, rows.Game.ID).Verify())
		testdb.Exec(t, behind, "UPDATE "+edit)
		assert.ErrorContains(t, load(t, s, rows.Game.ID).Verify(), cause, edit)
	}
}
