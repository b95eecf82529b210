package replay_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/replay"
)

func TestRandomGamesAreRecordedRebuiltAndVerified(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		setup, random := enginetest.Setup(t), enginetest.Rand(t)
		game := must(engine.NewGame(setup))
		views := []engine.View{game.View(0)}
		for game.Result() == nil {
			enginetest.Step(t, game, random)
			views = append(views, game.View(0))
		}
		record, decoded := must(replay.New(setup, game)), &replay.Record{}
		require.NoError(t, json.Unmarshal([]byte(asJSON(record)), decoded))
		require.Equal(t, record, decoded)
		require.NoError(t, decoded.Verify())
		for _, step := range []int{0, random.IntN(len(views)), len(views) - 1} {
			require.Equal(t, views[step], must(decoded.Rebuild(step)).View(0))
		}
	})
}

func TestBothFormsRoundTripWithoutLoss(t *testing.T) {
	enginetest.Check(t, func(t *rapid.T) {
		setup, random := enginetest.Setup(t), enginetest.Rand(t)
		game := must(engine.NewGame(setup))
		limit := rapid.SampledFrom([]int{1000, 1000, 1000, 0, 2, 30}).Draw(t, "abandoned after")
		for game.Result() == nil && len(game.Moves()) < limit {
			enginetest.Step(t, game, random)
		}
		game.Abandon()
		record := must(replay.New(setup, game))
		drawLabels(t, record)
		require.Equal(t, record, parse(t, asJSON(record)))
		require.Equal(t, record, parse(t, record.Text()), record.Text())
	})
}

func drawLabels(t *rapid.T, record *replay.Record) {
	names := rapid.OneOf(
		rapid.StringN(0, replay.MaxName, -1).Filter(func(name string) bool { return !strings.ContainsFunc(name, unicode.IsControl) }),
		rapid.SampledFrom([]string{`"`, `\`, ` a"] [b `, "“Ａ”", "{x}; 0: #", "\u2028\uFEFF\uFFFD", `"rules":`, "show", "癞子", "♥", "="}),
	)
	times := rapid.Map(rapid.OneOf(rapid.Int64Range(0, 5e6), rapid.Int64Range(0, 253402300799999999)),
		func(micros int64) time.Time { return time.UnixMicro(micros).UTC() })
	ids := rapid.StringMatching(`[a-z2-7]{20}`)

	for i := range record.Seats {
		record.Seats[i].Name, record.Seats[i].Bot = rapid.Ptr(names, true).Draw(t, "name"), rapid.Ptr(names, true).Draw(t, "bot")
	}
	for i := range record.Moves {
		record.Moves[i].By = rapid.Ptr(rapid.SampledFrom([]replay.By{replay.ByPlayer, replay.ByBot, replay.ByClock}), true).Draw(t, "by")
		record.Moves[i].At = rapid.Ptr(times, true).Draw(t, "at")
	}
	if rapid.Bool().Draw(t, "from a server") {
		record.ID, record.CreatedAt, record.FinishedAt = ids.Draw(t, "id"), times.Draw(t, "created"), times.Draw(t, "finished")
		record.Listing = &replay.Listing{
			Public:         rapid.Bool().Draw(t, "public"),
			CollectionHash: rapid.StringMatching(`([0-9a-f]{64})?`).Draw(t, "collection"),
		}
	}
	if rapid.Bool().Draw(t, "forked") {
		record.Source, record.ForkedFrom = replay.SourceFork, &replay.Fork{GameID: ids.Draw(t, "parent"), Step: len(record.Moves) / 2}
	}
}
