package load

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path/filepath"
	"time"
)

// growthAllowed is how much more anything may cost with ten times the games.
const growthAllowed = 1.5

// library is a database of finished games.
type library struct {
	db  string
	ids []string
}

func (r *run) measureSize(ctx context.Context) ([]Figure, error) {
	libraries, err := r.stockLibraries(ctx)
	if err != nil {
		return nil, err
	}
	starts, err := alternate(r.Duration/4, r.starting(ctx, libraries[0].db), r.starting(ctx, libraries[1].db))
	if err != nil {
		return nil, err
	}
	figures := []Figure{
		compare("stored games", float64(len(libraries[0].ids)), float64(len(libraries[1].ids))),
		compareMedians("start-up", starts),
	}

	var conns [2]*conn
	var players [2][]*player
	for i, library := range libraries {
		server, err := r.startServer(ctx, library.db)
		if err != nil {
			return nil, err
		}
		defer server.stop()
		conns[i], players[i] = newConn(ctx, server.addr), r.playersOf(ctx, server)
	}
	for _, read := range r.reads() {
		reading := func(i int) contender { return driving([]*reader{{conns[i], libraries[i].ids, read.path}}) }
		timings, err := alternate(r.Duration/4, reading(0), reading(1))
		if err != nil {
			return nil, err
		}
		figures = append(figures, compareMedians(read.name, timings))
	}

	alone, err := alternate(r.Duration/4, driving(players[0][:1]), driving(players[1][:1]))
	if err != nil {
		return nil, err
	}
	crowded, err := alternate(r.Duration, driving(players[0]), driving(players[1]))
	if err != nil {
		return nil, err
	}
	return append(figures,
		compareMedians("a move, alone", alone),
		compare("a move at full load, µs", 1e6/crowded[0].perSecond(), 1e6/crowded[1].perSecond()).ratioAtMost(growthAllowed),
	), nil
}

func compareMedians(name string, timings []timing) Figure {
	return compareTimes(name, timings[0].percentile(0.5), timings[1].percentile(0.5)).ratioAtMost(growthAllowed)
}

// stockLibraries returns the large library, and then the small.
func (r *run) stockLibraries(ctx context.Context) (libraries [2]library, err error) {
	large, small := &libraries[0], &libraries[1]
	large.db, small.db = filepath.Join(r.folder, "large.db"), filepath.Join(r.folder, "small.db")
	if small.ids, err = r.stock(ctx, small.db, r.StoredGames/10); err != nil {
		return libraries, err
	}
	if err := copyFile(small.db, large.db); err != nil {
		return libraries, err
	}
	large.ids, err = r.stock(ctx, large.db, r.StoredGames-len(small.ids))
	large.ids = append(large.ids, small.ids...)
	return libraries, err
}

// starting times a server from its launch to its first healthy answer.
func (r *run) starting(ctx context.Context, db string) contender {
	once := func(t *timing) error {
		began := time.Now()
		server, err := r.startServer(ctx, db)
		if err != nil {
			return err
		}
		defer server.stop()
		_, err = newConn(ctx, server.addr).expect(http.StatusOK, request{path: "/healthz"})
		t.took = append(t.took, time.Since(began))
		return err
	}
	return func(t *timing, duration time.Duration) error {
		for began := time.Now(); ; {
			if err := once(t); err != nil || time.Since(began) >= duration {
				return err
			}
		}
	}
}

type read struct {
	name string
	path func(ids []string) string
}

func (r *run) reads() []read {
	return []read{
		{"a list of 50 games", func([]string) string { return gamesPath }},
		{"a player's last 20 replays", func([]string) string {
			return "/api/v1/replays?limit=20&player=" + url.QueryEscape(*anyOf(r.scripts).Record.Seats[0].Name)
		}},
		{"a replay", func(ids []string) string { return "/api/v1/replays/" + anyOf(ids) }},
	}
}

func anyOf[T any](items []T) T { return items[rand.IntN(len(items))] }

// reader asks for one kind of page, over and over.
type reader struct {
	conn *conn
	ids  []string
	path func(ids []string) string
}

func (r *reader) step() (bool, error) {
	_, err := r.conn.expect(http.StatusOK, request{path: r.path(r.ids)})
	return true, err
}
