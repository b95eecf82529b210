// Package apitest runs the server for tests, in process or as the real binary,
// and gives a client that holds every answer against the Swagger description.
package apitest

import (
	"bytes"
	"context"
	"log/slog"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/dev/testdb"
	"github.com/doudizhu/doudizhu/internal/match"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/player"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/study/puzzle"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/tournament"
)

// AbandonAfter is how long a test server lets a game go without a move.
const AbandonAfter = 30 * 24 * time.Hour

// Server is a server in this process, on a clock that only the test moves.
type Server struct {
	*Client
	DB      string
	Clock   *Clock
	Store   *store.Store
	Players *player.Service
	Log     *Log

	adjust []Adjust
	stop   func()
}

// Adjust changes a server's configuration before it starts.
type Adjust func(*table.Config, *handlers.Config)

// Start serves an empty database until the test ends.
func Start(t testing.TB, adjust ...Adjust) *Server { return StartOn(t, testdb.New(t), adjust...) }

// StartOn is [Start] on a given database.
func StartOn(t testing.TB, db string, adjust ...Adjust) *Server {
	return startOn(t, db, newClock(time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)), adjust)
}

// Another starts a second server on the same database and clock.
func (s *Server) Another() *Server { return startOn(s.t, s.DB, s.Clock, s.adjust) }

func startOn(t testing.TB, db string, clock *Clock, adjust []Adjust) *Server {
	s := &Server{Client: NewClient(t, ""), DB: db, Clock: clock, Log: &Log{}, adjust: adjust}
	s.Resume()
	t.Cleanup(s.Stop)
	return s
}

// Resume starts a stopped server again, with nothing in memory.
func (s *Server) Resume() {
	games, err := store.Open(context.Background(), s.DB)
	require.NoError(s.t, err)
	log := slog.New(slog.NewTextHandler(s.Log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	tables := table.Config{Store: games, Clock: s.Clock, Log: log, BotPool: pool.New(2, 32), NewBot: bot.New, AbandonAfter: AbandonAfter}
	api := handlers.Config{Store: games, Analysis: pool.New(2, 32), Log: log, Limits: limit.New(limit.Config{}, s.Clock)}
	for _, adjust := range s.adjust {
		adjust(&tables, &api)
	}
	tables.Archive = &archive.Archive{Store: games, Clock: s.Clock, Log: log}
	api.Tables, api.Archive, api.Bots = table.Start(tables), tables.Archive, tables.BotPool
	s.Players = player.New(player.Config{Store: games, Clock: s.Clock, Log: log, Hashing: pool.New(2, 256)})
	api.Players = s.Players
	api.Matches = match.Start(match.Config{Store: games, Tables: api.Tables, Clock: s.Clock, Log: log})
	api.Tournaments = tournament.Start(tournament.Config{Store: games, Tables: api.Tables, Clock: s.Clock, Log: log})
	api.Puzzles = &puzzle.Service{Store: games, Clock: s.Clock, Analysis: api.Analysis}
	listening := httptest.NewServer(handlers.New(api))
	s.Store, s.URL = games, listening.URL
	s.stop = sync.OnceFunc(func() {
		api.Tournaments.Close()
		api.Matches.Close()
		api.Tables.Close()
		s.HTTP.CloseIdleConnections()
		listening.Close()
		require.NoError(s.t, games.Close())
	})
}

// Stop shuts the server down. It does nothing to a stopped one.
func (s *Server) Stop() { s.stop() }

// Restart stops and resumes the server.
func (s *Server) Restart() {
	s.Stop()
	s.Resume()
}

// Log is what a server has logged. It is safe for concurrent use.
type Log struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *Log) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
