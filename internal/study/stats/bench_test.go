package stats_test

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/study/stats"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

const patterns, copies = 100, 1000

// storePatterns stores played-out two-deck games, with a # in each name. In public
// one seat is a bot's and the names come again; in the club none does.
func storePatterns(b *testing.B, games *store.Store, listing replay.Listing) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 0; n < patterns; {
		record := randomRecord(b, random, engine.TwoDeck())
		if record.Result.Reason != engine.PlayedOut {
			continue
		}
		record.Source, record.Listing, record.FinishedAt = replay.SourceServer, &listing, firstDay.Add(time.Duration(n*copies)*time.Minute)
		for i := range record.Seats {
			record.Seats[i].Name, record.Seats[i].Bot = new(fmt.Sprintf("Player #.%d.%d", i, n)), nil
			if listing.Public {
				record.Seats[i].Name = new(fmt.Sprint("Player #.", i))
			}
		}
		if n++; listing.Public {
			record.Seats[0].Bot = new("easy")
		}
		rows, err := store.RowsOf(record)
		require.NoError(b, err)
		require.NoError(b, games.Commit(b.Context(), rows.AsNew()))
	}
}

// multiply copies the games, seats and tallies in SQL, which is far quicker than
// storing each. A copy's number takes the place of #, and rows are not in the order of time.
func multiply(b *testing.B, db *sql.DB) {
	tx, err := db.Begin()
	require.NoError(b, err)
	_, err = tx.Exec("CREATE TEMP TABLE g AS SELECT * FROM games; CREATE TEMP TABLE t AS SELECT * FROM tallies; CREATE TEMP TABLE s AS SELECT * FROM seats")
	require.NoError(b, err)
	for n := 1; n < copies; n++ {
		_, err = tx.Exec(fmt.Sprintf(`CREATE TEMP TABLE c AS SELECT * FROM g;
			UPDATE c SET id = '%04[1]d' || substr(id, 5);
			INSERT INTO games SELECT * FROM c;
			DROP TABLE c;
			INSERT INTO seats (game_id, seat, name_key, ready, auto_play, missed_turns, game_created_at)
				SELECT '%04[1]d' || substr(game_id, 5), seat, replace(name_key, '#', '%[1]d'), ready, auto_play, 0, game_created_at FROM s;
			INSERT INTO tallies SELECT '%04[1]d' || substr(game_id, 5), public, collection_hash, rules, source,
				finished_at + %[2]d, replace(figures, '#', '%[1]d'), wild, clumped FROM t`, n, (time.Duration(n) * time.Minute).Microseconds()))
		require.NoError(b, err)
	}
	require.NoError(b, tx.Commit())
}

func BenchmarkCount(b *testing.B) {
	address := testdb.New(b)
	games := open(b, address)
	storePatterns(b, games, replay.Listing{Public: true})
	storePatterns(b, games, replay.Listing{CollectionHash: store.Hash(club)})
	multiply(b, testdb.Connect(b, address))
	everyFilter := store.TallyFilter{Rules: "two-deck", From: firstDay, Until: firstDay.AddDate(1, 0, 0)}
	for _, c := range []struct {
		name  string
		query stats.Query
	}{
		{"public", stats.Query{}},
		{"filters that keep every game", stats.Query{TallyFilter: everyFilter, Bot: "easy"}},
		{"one player", stats.Query{Player: "player 7.1"}},
		{"rules that no game has", stats.Query{TallyFilter: store.TallyFilter{Rules: "one-deck"}}},
		{"one day", stats.Query{TallyFilter: store.TallyFilter{From: firstDay, Until: firstDay.AddDate(0, 0, 1)}}},
		{"400,000 names", stats.Query{TallyFilter: store.TallyFilter{Collection: club}}},
	} {
		c.query.Sources, c.query.MaxPlayers = []string{"server"}, 1000
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			var figures *wire.Stats
			for b.Loop() {
				var err error
				figures, err = stats.Count(b.Context(), games, c.query)
				require.NoError(b, err)
			}
			b.ReportMetric(float64(figures.Games), "games")
			b.ReportMetric(float64(figures.PlayerCount), "players")
		})
	}
}
