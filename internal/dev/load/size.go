package load

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path/filepath"
	"time"
)

func (r *run) measureSize(ctx context.Context) (figures []Figure, err error) {
	// Of each pair, the first belongs to the large database and the second to the small.
	dbs := [2]string{filepath.Join(r.folder, "large.db"), filepath.Join(r.folder, "small.db")}
	var ids [2][]string
	for i, games := range [2]int{r.StoredGames, r.StoredGames / 10} {
		if ids[i], err = r.storeGames(ctx, dbs[i], games); err != nil {
			return nil, err
		}
	}
	starts, err := alternate(r.Duration/4, r.starting(ctx, dbs[0]), r.starting(ctx, dbs[1]))
	if err != nil {
		return nil, err
	}
	figures = []Figure{
		compare("stored games", float64(len(ids[0])), float64(len(ids[1]))),
		compareMedians("start-up", starts),
	}

	var conns [2]*conn
	var players [2][]*player
	for i, db := range dbs {
		server, err := r.startServer(ctx, db)
		if err != nil {
			return nil, err
		}
		defer server.stop()
		conns[i], players[i] = newConn(ctx, server.addr), r.playersOf(ctx, server)
	}
	for _, read := range r.reads() {
		reading := func(i int) contender {
			return driving([]*repeater{{conn: conns[i], next: func(int) request { return request{path: read.path(ids[i])} }}})
		}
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
		compare("a move at full load, µs", 1e6/crowded[0].perSecond(), 1e6/crowded[1].perSecond()),
	), nil
}

func compareMedians(name string, timings []timing) Figure {
	return compareTimes(name, timings[0].percentile(0.5), timings[1].percentile(0.5))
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
