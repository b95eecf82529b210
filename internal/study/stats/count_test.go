package stats_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/study/stats"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

const club = "a club's secret label"

var firstDay = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func open(t testing.TB, address string) *store.Store {
	games, err := store.Open(t.Context(), address)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, games.Close()) })
	return games
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomRecord makes games of every ending. In some only the landlord plays, for a spring.
func randomRecord(t testing.TB, random *rand.Rand, rules engine.Rules) *replay.Record {
	setup := engine.Setup{Rules: rules, Deal: new(rules.Shuffle(fmt.Sprint(random.Uint64()), nil, 0))}
	game, err := engine.NewGame(setup)
	require.NoError(t, err)
	lastMove, shutOut := oneOf(random, 9, 999, 999, 999, 999, 999), random.IntN(10) == 0
	for game.Result() == nil {
		if view := game.View(game.Turn()); len(view.Moves) == lastMove {
			game.Abandon()
		} else if shutOut && view.Phase == engine.PhasePlaying && view.Seat != view.Landlord {
			_, err = game.Apply(engine.Move{Seat: view.Seat, Action: engine.ActionPass})
			require.NoError(t, err)
		} else {
			enginetest.Step(t, game, random)
		}
	}
	record, err := replay.New(setup, game)
	require.NoError(t, err)
	record.ID, record.Source = store.NewID(), oneOf(random, replay.SourceServer, replay.SourceServer, replay.SourceFork, replay.SourceImport)
	record.CreatedAt, record.FinishedAt = firstDay, firstDay.AddDate(0, 0, random.IntN(10))
	record.Listing = &replay.Listing{Public: random.IntN(4) > 0, CollectionHash: oneOf(random, "", store.Hash(club), store.Hash("another"))}
	for i := range record.Seats {
		record.Seats[i].Name = oneOf(random, nil, new("Ann"), new("ann"), new("Bob"), new("easy"), new("小李"), new(fmt.Sprint("P", random.IntN(50))))
		record.Seats[i].Bot = oneOf(random, nil, nil, nil, nil, new("easy"), new("strong"))
	}
	return record
}

func TestFiguresMatchACountOfTheRecords(t *testing.T) {
	games, random := open(t, testdb.New(t)), rand.New(rand.NewPCG(1, 2))
	var records []*replay.Record
	var rows []*store.Rows
	for range 300 {
		rules := oneOf(random, engine.Games()...)
		rules, err := rules.With(engine.Options{
			Wild: new(rules == engine.OneDeck() && random.IntN(2) == 0), Shuffle: oneOf(random, engine.ShuffleFull, engine.ShuffleClumped),
		})
		require.NoError(t, err)
		record := randomRecord(t, random, rules)
		stored, err := store.RowsOf(record)
		require.NoError(t, err)
		records, rows = append(records, record), append(rows, stored)
	}
	_, err := games.AddGames(t.Context(), rows)
	require.NoError(t, err)

	all := checkQuery(t, games, records, stats.Query{MaxPlayers: 1000})
	for _, figure := range []int64{all.AllPassed, all.Abandoned, all.LandlordSprings, all.Bombs, all.WildGames, all.ClumpedGames, all.Bids[0].Games, all.PlayedOut - all.LandlordWins} {
		assert.Positive(t, figure, "the games must reach every case")
	}
	for range 200 {
		checkQuery(t, games, records, stats.Query{
			TallyFilter: store.TallyFilter{
				Collection: oneOf(random, "", club), Rules: oneOf(random, "", "one-deck", "two-deck"),
				Variant: store.Variant{Wild: oneOf(random, nil, nil, new(true), new(false)), Clumped: oneOf(random, nil, nil, new(true), new(false))},
				Sources: oneOf(random, nil, []string{"server"}, []string{"fork", "import"}),
				From:    oneOf(random, time.Time{}, firstDay.AddDate(0, 0, 2)), Until: oneOf(random, time.Time{}, firstDay.AddDate(0, 0, 8)),
			},
			Player: oneOf(random, "", "", "ANN", "easy", "小李"), Bot: oneOf(random, "", "", "easy", "Strong"), MaxPlayers: oneOf(random, 1, 2, 9, 1000),
		})
	}
}

func checkQuery(t *testing.T, games *store.Store, records []*replay.Record, query stats.Query) *wire.Stats {
	got, err := stats.Count(t.Context(), games, query)
	require.NoError(t, err)
	chosen := where(records, func(record *replay.Record) bool { return matches(record, query) })
	require.Equal(t, recount(chosen, query), *got, "%+v", query)
	return got
}

func TestADamagedTallyIsReportedAndLeftOut(t *testing.T) {
	address := testdb.New(t)
	games, record := open(t, address), randomRecord(t, rand.New(rand.NewPCG(1, 2)), engine.OneDeck())
	record.Listing.Public = true
	rows, err := store.RowsOf(record)
	require.NoError(t, err)
	require.NoError(t, games.Commit(t.Context(), rows.AsNew()))
	for _, text := range []string{"", "played_out\t3", "played_out\t4\tfalse" + strings.Repeat("\t0", len(store.Kinds)) + "\ntrue\t1\t\t\t"} {
		_, err = testdb.Connect(t, address).Exec("UPDATE tallies SET figures = $1", text)
		require.NoError(t, err)
		counted, err := stats.Count(t.Context(), games, stats.Query{MaxPlayers: 1})
		require.NoError(t, err)
		assert.Equal(t, []int64{0, 1}, []int64{counted.Games, counted.Damaged})
	}
}
