package store_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
)

func everyTallyFilter() (filters []store.TallyFilter) {
	for _, f := range []store.TallyFilter{{}, {Collection: "club"}} {
		for _, f.Rules = range []string{"", "one-deck"} {
			for _, f.Sources = range [][]string{{"server"}, {"fork", "import"}} {
				for _, f.NameKey = range []string{"", "ann"} {
					for _, f.From = range []time.Time{{}, noon} {
						for _, f.Variant = range variants {
							filters = append(filters, f)
						}
					}
				}
			}
		}
	}
	return filters
}

func TestSQLiteSearchesTheNarrowestIndexAndNeverSorts(t *testing.T) {
	db, ctx := testdb.SQLite(t), t.Context()
	s, behind := open(t, db), testdb.Connect(t, db)
	games := saveAssortedGames(t, s, 60)
	var steps []string
	require.NoError(t, s.Spy(func(query string, args []any) {
		rows, err := behind.Query("EXPLAIN QUERY PLAN "+query, args...)
		require.NoError(t, err)
		defer rows.Close()
		for rows.Next() {
			var step string
			require.NoError(t, rows.Scan(new(int), new(int), new(int), &step))
			steps = append(steps, step)
		}
		require.NoError(t, rows.Err())
	}))
	// Only a first page may begin without a search: it reads the end of an index.
	requirePlan := func(what, firstStep string, err error) {
		require.NoError(t, err)
		require.NotEmpty(t, steps, what)
		assert.Regexp(t, firstStep, steps[0], what)
		for _, step := range steps[1:] {
			assert.NotRegexp(t, `SCAN|TEMP B-TREE|AUTOMATIC`, step, "%s: %q", what, steps)
		}
		steps = nil
	}

	for _, filter := range everyFilter() {
		for _, after := range []store.Cursor{{}, {CreatedAt: noon.UnixMicro() + 2, ID: "m"}} {
			_, err := s.List(ctx, filter, after, 20)
			requirePlan(fmt.Sprint(store.JSON(filter), after), bestStart(filter, after), err)
		}
	}
	for _, filter := range everyTallyFilter() {
		err := s.EachTally(ctx, filter, func(*store.Figures) {})
		requirePlan(store.JSON(filter), bestTallyStart(filter), err)
	}
	_, err := s.DueGames(ctx, noon)
	requirePlan("the sweep", `^SEARCH games USING INDEX games_due \(due_at<\?\)`, err)
	_, err = s.Leaders(ctx, "one-deck", false, store.Rank{}, 20)
	requirePlan("the leaders", `^SEARCH ratings USING INDEX ratings_in_order \(pool=\? AND bot=\?\)`, err)
	_, err = s.Leaders(ctx, "one-deck", false, store.Rank{Rating: 1500, PlayerID: "m"}, 20)
	requirePlan("later leaders", `^SEARCH ratings USING INDEX ratings_in_order .*\(rating,player_id\)<`, err)
	_, err = s.RatingChanges(ctx, "m", "one-deck", 100, 20)
	requirePlan("a rating's history", `^SEARCH rating_changes USING PRIMARY KEY .*number<`, err)
	_, err = s.Load(ctx, games[0].After.ID)
	requirePlan("a game", `^SEARCH games .*\(id=\?\)`, err)
	for _, phase := range []engine.Phase{"", engine.PhaseFinished} {
		for _, err = range s.IDs(ctx, phase) {
			continue
		}
		requirePlan("ids", `^SEARCH games USING (COVERING )?INDEX games_by_age \(\(created_at,id\)>`, err)
	}
}

// bestStart returns a pattern for the narrowest index that a list can walk.
func bestStart(f store.Filter, after store.Cursor) string {
	indexes := struct{ live, games, gamesByRules, seats, seatsByRules string }{
		"games_public_phase", "games_public", "games_public_rules", "seats_public", "seats_public_rules",
	}
	if f.Collection != "" {
		indexes.live, indexes.games, indexes.gamesByRules = "games_collection_phase", "games_collection", "games_collection_rules"
		indexes.seats, indexes.seatsByRules = "seats_collection", "seats_collection_rules"
	} else if f.Unlisted {
		indexes.live, indexes.games, indexes.gamesByRules = "games_live", "games_by_age", "games_by_rules"
		indexes.seats, indexes.seatsByRules = "seats_by_name", "seats_by_name_rules"
	}
	index := indexes.games
	switch {
	case f.Phase == engine.PhaseWaiting || f.Open != nil && *f.Open:
		index = indexes.live
	case f.Player != "" && f.Rules != "":
		index = indexes.seatsByRules
	case f.Player != "":
		index = indexes.seats
	case f.Wild != nil && *f.Wild:
		index = strings.TrimSuffix(index, "_by_age") + "_wild"
	case f.Clumped != nil && *f.Clumped:
		index = strings.TrimSuffix(index, "_by_age") + "_clumped"
	case f.Rules != "":
		index = indexes.gamesByRules
	}
	if after == (store.Cursor{}) {
		return `USING (COVERING )?INDEX ` + index + `\b`
	}
	return `^SEARCH .* INDEX ` + index + ` .*created_at,(game_)?id\)<`
}

func bestTallyStart(f store.TallyFilter) string {
	switch {
	case f.NameKey != "":
		return `^SEARCH tallies .*\(game_id=\?\)`
	case f.From.IsZero():
		return `^SEARCH tallies USING COVERING INDEX .*rules=\? AND wild=\? AND clumped=\? AND source=\?\)`
	}
	return `^SEARCH tallies USING COVERING INDEX .*rules=\? AND wild=\? AND clumped=\? AND source=\? AND finished_at>\?\)`
}

// fillHistory stores games that finished the day before noon. First Bo played
// two-deck in the club, then in public, and then Ann played one-deck unlisted.
func fillHistory(t testing.TB, behind *sql.DB, games int) {
	testdb.Exec(t, behind, fmt.Sprintf(`WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d)
		INSERT INTO games (id, rules, options, source, public, collection_hash, turn_seconds, bot_pause_ms, hints, phase,
			seq, version, open_seats, turn_at, bid, spring, series_games, parent_step, parent_public, created_at)
		SELECT 'game ' || n, CASE WHEN 3 * n > 2 * %[1]d THEN 'one-deck' ELSE 'two-deck' END, '{}', 'server',
			3 * n BETWEEN %[1]d AND 2 * %[1]d, CASE WHEN 3 * n < %[1]d THEN '%[2]s' END, 0, 0, false, 'finished',
			0, 0, 0, 0, 0, false, 0, 0, false, %[3]d + n FROM numbers;
		INSERT INTO seats (game_id, seat, name_key, ready, auto_play, missed_turns, game_created_at)
		SELECT id, 0, CASE WHEN public OR collection_hash IS NOT NULL THEN 'bo' ELSE 'ann' END, true, false, 0, created_at FROM games;
		INSERT INTO tallies (game_id, public, collection_hash, rules, source, finished_at, figures)
		SELECT id, public, collection_hash, rules, source, created_at, '' FROM games
		WHERE public OR collection_hash IS NOT NULL`, games, store.Hash("club"), noon.AddDate(0, 0, -1).UnixMicro()))
}

func openHistory(t testing.TB, db string, games int) *store.Store {
	s, behind := open(t, db), testdb.Connect(t, db)
	fillHistory(t, behind, games)
	if testdb.IsPostgres(db) {
		testdb.Exec(t, behind, "ANALYZE")
	}
	return s
}

// planStep is a node of PostgreSQL's EXPLAIN.
type planStep struct {
	Rows    float64 `json:"Actual Rows"`
	Removed float64 `json:"Rows Removed by Filter"`
	Loops   float64 `json:"Actual Loops"`
	Plans   []planStep
}

func (p planStep) mostRows() int {
	most := int((p.Rows + p.Removed) * p.Loops)
	for _, step := range p.Plans {
		most = max(most, step.mostRows())
	}
	return most
}

func TestPostgresReadsLittleMoreThanItReturns(t *testing.T) {
	t.Parallel()
	db, ctx := testdb.Postgres(t), t.Context()
	s, behind := openHistory(t, db, 20_000), testdb.Connect(t, db+"&plan_cache_mode=force_custom_plan")
	planning, err := s.ReadersSetting("plan_cache_mode")
	require.NoError(t, err)
	require.Equal(t, "force_custom_plan", planning)
	read := 0
	require.NoError(t, s.Spy(func(query string, args []any) {
		var explained []struct{ Plan planStep }
		require.NoError(t, json.Unmarshal(testdb.Column[[]byte](t, behind, "EXPLAIN (ANALYZE, FORMAT JSON) "+query, args...)[0], &explained))
		read = max(read, explained[0].Plan.mostRows())
	}))
	const page = 20
	for _, filter := range everyFilter() {
		if filter.Variant != (store.Variant{}) && filter.Player != "" {
			continue // it checks each game of that name
		}
		read = 0
		games, err := s.List(ctx, filter, store.Cursor{}, page)
		require.NoError(t, err)
		assert.InDelta(t, len(games), read, 3*page, store.JSON(filter))
	}
	for _, filter := range everyTallyFilter() {
		if filter.Variant != (store.Variant{}) && filter.NameKey != "" {
			continue
		}
		games := 0
		read = 0
		require.NoError(t, s.EachTally(ctx, filter, func(*store.Figures) { games++ }))
		assert.InDelta(t, games, read, float64(3*games), store.JSON(filter))
	}
}

// BenchmarkEmptyList should cost the same at either size.
func BenchmarkEmptyList(b *testing.B) {
	for _, games := range []int{10_000, 100_000} {
		s := openHistory(b, testdb.New(b), games)
		for _, c := range []struct {
			name   string
			filter store.Filter
		}{
			{"rules", store.Filter{Rules: "one-deck"}},
			{"wild", store.Filter{Variant: store.Variant{Wild: new(true)}}},
			{"finished by rules in a collection", store.Filter{Collection: "club", Phase: engine.PhaseFinished, Rules: "one-deck"}},
			{"a player of unlisted games", store.Filter{Player: "Ann"}},
			{"a player by rules", store.Filter{Player: "Bo", Rules: "one-deck"}},
			{"a player in a phase", store.Filter{Player: "Bo", Phase: engine.PhasePlaying}},
			{"open and finished", store.Filter{Phase: engine.PhaseFinished, Open: new(true)}},
			{"every game in a phase", store.Filter{Unlisted: true, Phase: engine.PhasePlaying}},
		} {
			b.Run(fmt.Sprint(c.name, "/", games), func(b *testing.B) {
				for b.Loop() {
					list, err := s.List(b.Context(), c.filter, store.Cursor{}, 50)
					require.NoError(b, err)
					require.Empty(b, list)
				}
			})
		}
	}
}
