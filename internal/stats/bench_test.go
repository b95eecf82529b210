package stats_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/stats"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/testdb"
	"github.com/doudizhu/doudizhu/replay"
)

const storedGames = 100_000

// fill stores played-out two-deck games without their moves, in no order of time.
// In public they are among 1,000 people and a bot; in the club no name comes twice.
func fill(b *testing.B, games *store.Store, listing replay.Listing) {
	random := rand.New(rand.NewPCG(1, 2))
	var patterns []*store.Rows
	for len(patterns) < 100 {
		if record := randomRecord(b, random, engine.TwoDeck()); record.Result.Reason == engine.PlayedOut {
			record.Source, record.Listing = replay.SourceServer, &listing
			rows, err := store.RowsOf(record)
			require.NoError(b, err)
			patterns = append(patterns, rows)
		}
	}
	var batch []*store.Rows
	for n := range storedGames {
		pattern := oneOf(random, patterns...)
		rows := &store.Rows{Game: pattern.Game, Seats: slices.Clone(pattern.Seats), Totals: slices.Clone(pattern.Totals)}
		rows.Game.ID = fmt.Sprintf("%t%015d", listing.Public, n)
		rows.Game.FinishedAt.V = firstDay.Add(time.Duration(random.IntN(storedGames)) * time.Minute).UnixMicro()
		for i := range rows.Seats {
			seat, person := &rows.Seats[i], 4*n+i
			seat.GameID, rows.Totals[i].GameID, seat.Bot = rows.Game.ID, rows.Game.ID, store.OrNull("")
			if listing.Public {
				person, seat.Bot = random.IntN(1000), store.OrNull([]string{"easy", "", "", ""}[i])
			}
			store.SetName(seat, fmt.Sprint("Player ", person))
		}
		if batch = append(batch, rows); len(batch) == 5000 {
			_, err := games.AddGames(b.Context(), batch)
			require.NoError(b, err)
			batch = nil
		}
	}
}

func BenchmarkCount(b *testing.B) {
	games := open(b, testdb.New(b))
	fill(b, games, replay.Listing{Public: true})
	fill(b, games, replay.Listing{CollectionHash: store.Hash(club)})
	everyFilter := store.TallyFilter{Rules: "two-deck", From: firstDay, Until: firstDay.AddDate(1, 0, 0)}
	for _, c := range []struct {
		name  string
		query stats.Query
	}{
		{"public", stats.Query{}},
		{"filters that keep every game", stats.Query{TallyFilter: everyFilter, Bot: "easy"}},
		{"one player", stats.Query{Player: "player 7"}},
		{"one day", stats.Query{TallyFilter: store.TallyFilter{From: firstDay, Until: firstDay.AddDate(0, 0, 1)}}},
		{"400,000 names", stats.Query{TallyFilter: store.TallyFilter{Collection: club}}},
	} {
		c.query.Sources, c.query.MaxPlayers = []string{"server"}, 1000
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				figures, err := stats.Count(b.Context(), games, c.query)
				require.NoError(b, err)
				b.ReportMetric(float64(figures.Games), "games")
			}
		})
	}
}
