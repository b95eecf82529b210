package replay_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/replay"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// playOut records a game of random moves.
func playOut(t require.TestingT, setup engine.Setup, random *rand.Rand) *replay.Record {
	game := must(engine.NewGame(setup))
	for game.Result() == nil {
		enginetest.Step(t, game, random)
	}
	return must(replay.New(setup, game))
}

// served is a record as a server would give it out, with every label.
func served(t testing.TB, rules engine.Rules) *replay.Record {
	setup := engine.Setup{Rules: rules, Seed: "42", Entropy: []string{"", "red"}}
	record := playOut(t, setup, rand.New(rand.NewPCG(1, 2)))
	require.Equal(t, engine.PlayedOut, record.Result.Reason)
	now := time.Date(2026, 1, 31, 19, 30, 0, 0, time.UTC)
	record.ID, record.Source, record.CreatedAt = "mzxw6ytboi2dgnbvgy3q", replay.SourceServer, now
	record.Seats[0].Name, record.Seats[1].Name, record.Seats[2].Bot = new("Ann"), new("小李"), new("easy")
	for i := range record.Moves {
		now = now.Add(1500 * time.Millisecond)
		record.Moves[i].By, record.Moves[i].At = new(replay.ByPlayer), new(now)
	}
	record.FinishedAt = now
	return record
}

func asJSON(record *replay.Record) string { return string(must(json.Marshal(record))) }

func asPrettyJSON(record *replay.Record, indent string) string {
	return string(must(json.MarshalIndent(record, "", indent)))
}

func typedGame() string { return string(must(os.ReadFile("testdata/typed.txt"))) }

type oneLineVector struct {
	About, Record string
	Moves         int
	Winner        engine.Side
}

func oneLineVectors() (vectors []oneLineVector) {
	return *must(&vectors, json.Unmarshal(must(os.ReadFile("testdata/records.json")), &vectors))
}

func parse(t require.TestingT, text string) *replay.Record {
	record, err := replay.Parse([]byte(text))
	require.NoError(t, err)
	return record
}
