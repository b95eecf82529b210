package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/store"
)

const shortestOutage = 2 * time.Second

func afterNoon(seconds int) time.Time { return noon.Add(time.Duration(seconds) * time.Second) }

func saveRunningGame(t *testing.T, s *store.Store, phase string, turnSeconds int, turnAt time.Time) string {
	game := bareGame()
	game.Phase, game.TurnSeconds, game.TurnAt, game.DueAt = phase, int64(turnSeconds), turnAt.UnixMicro(), store.Some(turnAt.UnixMicro())
	require.NoError(t, s.Commit(t.Context(), store.Change{After: game}))
	return game.ID
}

func TestAnOutageIsGivenBackToEachRunningClock(t *testing.T) {
	const week = 604_800
	s := open(t, testdb.New(t))
	games := []struct {
		about, phase            string
		turnSeconds, began, now int
	}{
		{"it goes on", "playing", 30, -2, 18},
		{"the longest clock", "playing", week, -2, 18},
		{"it ran out", "playing", 10, -2, 20},
		{"it began after the last beat", "bidding", 30, 1, 20},
		{"no clock", "playing", 0, -2, -2},
		{"not dealt", "waiting", 30, -2, -2},
	}
	ids, want := make([]string, len(games)), store.Versions{}
	for i, game := range games {
		if ids[i] = saveRunningGame(t, s, game.phase, game.turnSeconds, afterNoon(game.began)); game.now != game.began {
			want[ids[i]] = 1
		}
	}
	require.NoError(t, s.Beat(t.Context(), afterNoon(-1)))
	require.NoError(t, s.Beat(t.Context(), noon))

	changed, err := s.ResumeClocks(t.Context(), noon.Add(shortestOutage), shortestOutage)
	require.NoError(t, err)
	assert.Empty(t, changed, "another server may still be serving")

	changed, err = s.ResumeClocks(t.Context(), afterNoon(20), shortestOutage)
	require.NoError(t, err)
	assert.Equal(t, want, changed)
	for i, game := range games {
		assert.Equal(t, afterNoon(game.now), store.Time(load(t, s, ids[i]).Game.TurnAt), game.about)
	}
}

func TestServersThatComeBackTogetherGiveAnOutageBackOnce(t *testing.T) {
	db := testdb.New(t)
	servers := []*store.Store{open(t, db), open(t, db), open(t, db)}
	id := saveRunningGame(t, servers[0], "playing", 600, afterNoon(-100))
	require.NoError(t, servers[0].Beat(t.Context(), noon))
	var starting errgroup.Group
	for _, s := range servers {
		starting.Go(func() error {
			_, err := s.ResumeClocks(t.Context(), afterNoon(20), shortestOutage)
			return err
		})
	}
	require.NoError(t, starting.Wait())
	assert.Equal(t, afterNoon(-80), store.Time(load(t, servers[0], id).Game.TurnAt))
}

func TestAServerWithNoRunningGameWritesNoBeat(t *testing.T) {
	db := testdb.New(t)
	s := open(t, db)
	require.NoError(t, s.Commit(t.Context(), playedOut(t, 1).AsNew()))
	require.NoError(t, s.Beat(t.Context(), noon))
	assert.Empty(t, testdb.Column[int64](t, testdb.Connect(t, db), "SELECT beat_at FROM pulses"))
}
