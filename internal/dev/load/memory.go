package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// movesInLiveGame is what each game gets, unless it would end. All must be made
	// within the minute for which the server keeps an untouched game.
	movesInLiveGame = 24
	sampleEvery     = 250 * time.Millisecond
	// settleFor is how long after its last game has left a server may go on returning memory.
	settleFor = 5 * time.Second
)

// usage is one look at a server's metrics.
type usage struct {
	megabytes      float64
	games, streams int
}

func readUsage(c *conn) (usage, error) {
	page, err := c.expect(http.StatusOK, request{path: "/metrics"})
	if err != nil {
		return usage{}, err
	}
	var values [3]float64
	for i, name := range [...]string{"process_resident_memory_bytes", "doudizhu_games_in_memory", "doudizhu_open_streams"} {
		_, rest, _ := strings.Cut(string(page), "\n"+name+" ")
		if _, err := fmt.Sscanln(rest, &values[i]); err != nil {
			return usage{}, fmt.Errorf("the server does not report %s on this system", name)
		}
	}
	return usage{values[0] / 1e6, int(values[1]), int(values[2])}, nil
}

func (r *run) measureMemory(ctx context.Context) ([]Figure, error) {
	server, err := r.startServer(ctx, filepath.Join(r.folder, "games.db"))
	if err != nil {
		return nil, err
	}
	defer server.stop()
	meter := newConn(ctx, server.addr)
	empty, err := readUsage(meter)
	if err != nil {
		return nil, err
	}

	crowd, leave := context.WithCancel(ctx)
	defer leave()
	peak, err := peakMemory(ctx, meter, func() error { return r.playLiveGames(crowd, server) })
	if err != nil {
		return nil, err
	}
	full, err := readUsage(meter)
	if err != nil {
		return nil, err
	}

	leave()
	idle, waited, err := r.awaitIdle(ctx, meter)
	return []Figure{
		count("games in memory", full.games),
		count("open streams", full.streams),
		compare("peak memory, MB", peak, empty.megabytes),
		compare("memory once idle, MB", idle.megabytes, empty.megabytes),
		count("games in memory once idle", idle.games),
		count("seconds until then", int(waited.Seconds())),
	}, err
}

// peakMemory returns the most megabytes that a server holds while work runs.
func peakMemory(ctx context.Context, meter *conn, work func() error) (peak float64, err error) {
	working, over := context.WithCancel(ctx)
	var group errgroup.Group
	group.Go(func() error {
		defer over()
		return work()
	})
	_, err = watch(working, meter, func(now usage) { peak = max(peak, now.megabytes) })
	return peak, errors.Join(group.Wait(), err)
}

// watch samples a server until ctx ends, and returns a last sample from after that.
func watch(ctx context.Context, meter *conn, see func(usage)) (usage, error) {
	for {
		last := ctx.Err() != nil
		now, err := readUsage(meter)
		if see(now); last || err != nil {
			return now, err
		}
		pause(ctx, sampleEvery)
	}
}

func pause(ctx context.Context, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
}

func (r *run) awaitIdle(ctx context.Context, meter *conn) (usage, time.Duration, error) {
	began := time.Now()
	ctx, enough := context.WithTimeout(ctx, r.Idle)
	defer enough()
	lastHeld := began
	idle, err := watch(ctx, meter, func(now usage) {
		if now.games > 0 {
			lastHeld = time.Now()
		} else if time.Since(lastHeld) > settleFor {
			enough()
		}
	})
	return idle, time.Since(began), err
}

// playLiveGames makes the games, opens the streams, and then moves in every game
// in turn. The streams stay open until ctx ends.
func (r *run) playLiveGames(ctx context.Context, server *process) error {
	players, games := r.playersOf(ctx, server), make([]*game, r.LiveGames)
	forEveryGame := func(work func(c *conn, i int) error) error {
		return each(players, func(first int, p *player) (err error) {
			for i := first; i < len(games) && err == nil; i += len(players) {
				err = work(p.conns[0], i)
			}
			return err
		})
	}
	err := forEveryGame(func(c *conn, i int) (err error) {
		if games[i], err = createGame(c, r.scripts[i%len(r.scripts)]); err != nil || i >= r.Streams {
			return err
		}
		return follow(ctx, server, games[i])
	})
	for move := 0; move < movesInLiveGame && err == nil; move++ {
		err = forEveryGame(func(c *conn, i int) error {
			if games[i].seq+1 == len(games[i].script.Moves) {
				return nil
			}
			return games[i].move(c)
		})
	}
	return err
}

// follow reads a game's events as its first seat until ctx ends.
func follow(ctx context.Context, server *process, g *game) error {
	c, events := newConn(ctx, server.addr), request{path: g.path + "/events", token: g.tokens[0]}
	response, err := c.open(events) //nolint:bodyclose // the socket is closed instead
	if err != nil {
		return fmt.Errorf("a stream did not open; each needs a file (ulimit -n): %w", err)
	}
	if response.StatusCode != http.StatusOK {
		return reply{status: response.StatusCode}.unexpected(events)
	}
	// A stream that ends early shows in the server's count of them.
	go func() { _, _ = io.Copy(io.Discard, response.Body) }()
	return c.socket.SetDeadline(time.Time{})
}
