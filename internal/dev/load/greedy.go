package load

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"path/filepath"
	"sync/atomic"
)

const (
	// waves is how often the greedy client comes, each time with a full allowance.
	waves = 3
	// gamesToCount gives the statistics something to read.
	gamesToCount = 1000
)

// outside is a server that takes this process for a proxy, and so limits the clients that it names.
type outside struct {
	addr    string
	clients atomic.Uint32
}

// newClient returns an address for X-Forwarded-For, from the range that is set aside for benchmarks.
func (o *outside) newClient() string {
	n := o.clients.Add(1)
	return netip.AddrFrom4([4]byte{198, 18, byte(n >> 8), byte(n)}).String()
}

func (o *outside) connect(ctx context.Context, from string) *conn {
	return &conn{ctx: ctx, addr: o.addr, from: from}
}

func (r *run) measureGreedy(ctx context.Context) ([]Figure, error) {
	db := filepath.Join(r.folder, "games.db")
	if _, err := r.storeGames(ctx, db, min(gamesToCount, r.StoredGames)); err != nil {
		return nil, err
	}
	process, err := r.startServer(ctx, db, "--trusted-proxies", "127.0.0.1")
	if err != nil {
		return nil, err
	}
	defer process.stop()
	server := &outside{addr: process.addr}
	others, greedy := r.newBystanders(ctx, server), &glutton{run: r, server: server}

	// Its bots play on when it leaves, so the two cannot take turns.
	var warmUp, calm, pressed waits
	meter := newConn(ctx, server.addr)
	calmMemory, err := peakMemory(ctx, meter, func() error {
		return errors.Join(others.measure(&warmUp, r.Duration/rounds), others.measure(&calm, r.Duration))
	})
	if err != nil {
		return nil, err
	}
	memory, err := peakMemory(ctx, meter, func() (err error) {
		for wave := 0; wave < waves && err == nil; wave++ {
			err = together(func() error { return greedy.wave(ctx) }, func() error { return others.measure(&pressed, r.Duration) })
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return []Figure{
		compareTimes("a move: p50", pressed.moves.percentile(0.5), calm.moves.percentile(0.5)),
		compareTimes("a move: p99", pressed.moves.percentile(0.99), calm.moves.percentile(0.99)),
		compareTimes("the bots' reply: p50", pressed.replies.percentile(0.5), calm.replies.percentile(0.5)),
		compareTimes("the bots' reply: p99", pressed.replies.percentile(0.99), calm.replies.percentile(0.99)),
		compareTimes("statistics: slowest", pressed.statistics.percentile(1), calm.statistics.percentile(1)),
		compare("peak memory, MB", memory, calmMemory),
		count(fmt.Sprint("most games made of ", gamesAtOnce), greedy.mostGames),
		count("solves answered", greedy.solves),
		count("imports read and refused", greedy.importsRead),
		count("imports refused with 429", greedy.importsLimited),
		count("imports cut off", greedy.importsCutOff),
		{Name: "an import's refusal: p50, ms", Value: 1e3 * greedy.imports.percentile(0.5).Seconds()},
		count("most uploads held", greedy.mostUploads),
		count("uploads refused", greedy.uploadsRefused),
		count("passwords hashed", greedy.passwords),
	}, nil
}
