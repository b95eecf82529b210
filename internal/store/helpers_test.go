package store_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/dev/enginetest"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

var noon = time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)

// open opens a store until the test ends.
func open(t testing.TB, db string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), db)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

// playedOut returns the rows of a public game of random moves, which n decides.
func playedOut(t *testing.T, n int) *store.Rows {
	t.Helper()
	return playedOutUnder(t, engine.Games()[n%2], n)
}

func playedOutUnder(t *testing.T, rules engine.Rules, n int) *store.Rows {
	t.Helper()
	setup := engine.Setup{Rules: rules, Seed: store.JSON(n)}
	game, err := engine.NewGame(setup)
	require.NoError(t, err)
	for random := rand.New(rand.NewPCG(uint64(n), 0)); game.Phase() != engine.PhaseFinished; {
		enginetest.Step(t, game, random)
	}
	record, err := replay.New(setup, game)
	require.NoError(t, err)
	record.ID, record.CreatedAt, record.FinishedAt = store.NewID(), noon, noon.Add(time.Minute)
	record.Listing, record.Seats[0].Name = &replay.Listing{Public: true}, new("李雷 'O\"; --")
	rows, err := store.RowsOf(record)
	require.NoError(t, err)
	return rows
}

// bareGame returns a row that is fit to store, though not to replay.
func bareGame() models.Game {
	return models.Game{ID: store.NewID(), Rules: "one-deck", Options: "{}", Phase: "bidding", CreatedAt: noon.UnixMicro()}
}

func saveBareGame(t *testing.T, s *store.Store) models.Game {
	t.Helper()
	game := bareGame()
	require.NoError(t, s.Commit(t.Context(), store.Change{After: game}))
	return game
}

// saveInBatchOrder returns bare games in the order in which one batch would write to them.
func saveInBatchOrder(t *testing.T, s *store.Store, count int) (games []models.Game) {
	t.Helper()
	for range count {
		games = append(games, saveBareGame(t, s))
	}
	slices.SortFunc(games, func(a, b models.Game) int { return strings.Compare(a.ID, b.ID) })
	return games
}

// passBy returns the change in which a seat makes a game's next move.
func passBy(seat int, game models.Game) store.Change {
	after := game
	after.Seq++
	after.Version++
	return store.Change{Before: &game, After: after, Moves: []models.Move{{GameID: game.ID, Seq: game.Seq, Seat: seat, Action: "pass"}}}
}

func answerTo(key string, at time.Time) *models.SealedAnswer {
	return &models.SealedAnswer{KeyHash: key, Sealed: []byte{0, 0xff}, CreatedAt: at.UnixMicro(), ExpiresAt: at.Add(time.Hour).UnixMicro()}
}

func committing(t *testing.T, s *store.Store, changes ...store.Change) func() error {
	return func() error { return s.Commit(t.Context(), changes...) }
}

func load(t *testing.T, s *store.Store, id string) *store.Rows {
	t.Helper()
	rows, err := s.Load(t.Context(), id)
	require.NoError(t, err)
	return rows
}

func requireUnavailable(t *testing.T, err error) {
	t.Helper()
	require.True(t, problem.Is(err, problem.Unavailable), "not unavailable: %v", err)
}
