package store_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

var variants = []store.Variant{
	{}, {Wild: new(true)}, {Clumped: new(true)}, {Wild: new(true), Clumped: new(true)}, {Wild: new(false), Clumped: new(false)},
}

func everyFilter() (filters []store.Filter) {
	for _, f := range []store.Filter{{}, {Collection: "club"}, {Unlisted: true}} {
		for _, f.Phase = range []engine.Phase{"", engine.PhaseWaiting, engine.PhaseFinished} {
			for _, f.Rules = range []string{"", "one-deck"} {
				for _, f.Player = range []string{"", " ＡＮＮ"} {
					for _, f.Open = range []*bool{nil, new(true), new(false)} {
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

// saveAssortedGames returns them oldest first. Many are made at one instant.
func saveAssortedGames(t *testing.T, s *store.Store, count int) []store.Change {
	random := rand.New(rand.NewPCG(1, 2))
	oneOf := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	changes := make([]store.Change, count)
	for i := range changes {
		game := bareGame()
		game.CreatedAt += random.Int64N(4)
		game.Rules, game.Phase, game.Public = oneOf("one-deck", "two-deck"), oneOf("waiting", "playing", "finished"), random.IntN(2) == 0
		game.CollectionHash = store.OrNull(oneOf("", store.Hash("club"), store.Hash("another club")))
		game.Wild, game.Clumped = random.IntN(2) == 0, random.IntN(2) == 0
		if game.Phase == "waiting" {
			game.OpenSeats = random.IntN(2)
		}
		changes[i] = store.Change{After: game, Seats: make([]models.Seat, 3)}
		for seat := range changes[i].Seats {
			changes[i].Seats[seat] = models.Seat{GameID: game.ID, Seat: seat, GameCreatedAt: game.CreatedAt}
			store.SetName(&changes[i].Seats[seat], oneOf("", "Ann", "Anna", "Bo"))
		}
	}
	require.NoError(t, s.Commit(t.Context(), changes...))
	slices.SortFunc(changes, func(a, b store.Change) int {
		return cmp.Or(cmp.Compare(a.After.CreatedAt, b.After.CreatedAt), strings.Compare(a.After.ID, b.After.ID))
	})
	return changes
}

func chooses(f store.Filter, game store.Change) bool {
	row := game.After
	return (f.Unlisted || f.Collection == "" && row.Public || row.CollectionHash.V == store.Hash(f.Collection)) &&
		(f.Phase == "" || row.Phase == string(f.Phase)) &&
		(f.Rules == "" || row.Rules == f.Rules) &&
		(f.Wild == nil || *f.Wild == row.Wild) && (f.Clumped == nil || *f.Clumped == row.Clumped) &&
		(f.Open == nil || *f.Open == (row.OpenSeats > 0)) &&
		(f.Player == "" || slices.ContainsFunc(game.Seats, func(seat models.Seat) bool { return seat.Name.V == "Ann" }))
}

func TestEveryFilterPagesThroughItsGamesNewestFirst(t *testing.T) {
	s := open(t, testdb.New(t))
	games := saveAssortedGames(t, s, 120)
	for _, filter := range everyFilter() {
		var want, got []store.Rows
		for _, game := range slices.Backward(games) {
			if chooses(filter, game) {
				want = append(want, store.Rows{Game: game.After, Seats: game.Seats})
			}
		}
		for after := (store.Cursor{}); len(got) <= len(want); {
			page, err := s.List(t.Context(), filter, after, 9)
			require.NoError(t, err)
			if got = append(got, page...); len(page) < 9 {
				break
			}
			after = store.Cursor{CreatedAt: page[8].Game.CreatedAt, ID: page[8].Game.ID}
		}
		require.Equal(t, want, got, store.JSON(filter))
	}
}

func TestIDsYieldsEveryGameOldestFirst(t *testing.T) {
	s := open(t, testdb.New(t))
	games := saveAssortedGames(t, s, 510) // more than a page
	for _, phase := range []engine.Phase{"", engine.PhaseFinished} {
		var want, got []string
		for _, game := range games {
			if chooses(store.Filter{Unlisted: true, Phase: phase}, game) {
				want = append(want, game.After.ID)
			}
		}
		for id, err := range s.IDs(t.Context(), phase) {
			require.NoError(t, err)
			got = append(got, id)
		}
		assert.Equal(t, want, got)
		count, err := s.Count(t.Context(), phase)
		require.NoError(t, err)
		assert.Len(t, want, int(count))
	}
}

func TestGamesFallDueInOrderUnlessPostponed(t *testing.T) {
	s, ctx := open(t, testdb.New(t)), t.Context()
	saveBareGame(t, s)
	var games []store.Due
	for _, wait := range []time.Duration{0, -time.Second, time.Microsecond} {
		game := bareGame()
		game.DueAt = store.Some(noon.Add(wait).UnixMicro())
		require.NoError(t, s.Commit(ctx, store.Change{After: game}))
		games = append(games, store.Due{ID: game.ID})
	}
	due, err := s.DueGames(ctx, noon)
	require.NoError(t, err)
	assert.Equal(t, []store.Due{games[1], games[0]}, due)

	require.NoError(t, s.Postpone(ctx, games[0], noon.Add(time.Hour)))
	require.NoError(t, s.Postpone(ctx, store.Due{ID: games[1].ID, Version: 3}, noon.Add(time.Hour)))
	due, err = s.DueGames(ctx, noon)
	require.NoError(t, err)
	assert.Equal(t, []store.Due{games[1]}, due, "a game at another version is left alone")
}

func TestASeatIsListedUnderTheNameThatItHasNow(t *testing.T) {
	s, game := open(t, testdb.New(t)), bareGame()
	game.Public, game.CollectionHash = true, store.Some(store.Hash("club"))
	seat := models.Seat{GameID: game.ID}
	require.NoError(t, s.Commit(t.Context(), store.Change{After: game, Seats: []models.Seat{seat}}))
	for _, name := range []string{"Ann", "", "Bo", "Ann"} {
		store.SetName(&seat, name)
		change := passBy(0, game)
		change.Seats, game = []models.Seat{seat}, change.After
		require.NoError(t, s.Commit(t.Context(), change))
		for _, filter := range []store.Filter{{Player: "Ann"}, {Player: "Ann", Collection: "club", Rules: game.Rules}} {
			list, err := s.List(t.Context(), filter, store.Cursor{}, 9)
			require.NoError(t, err)
			assert.Equal(t, name == "Ann", len(list) == 1, name)
		}
	}
}
