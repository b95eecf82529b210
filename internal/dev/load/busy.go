package load

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"runtime"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"
)

const (
	botTables = 16
	// gamesToReview keeps reviews from being answered out of the database.
	gamesToReview = 1000
	// spareAskers is more than the server's default backlog, so that some must be refused.
	spareAskers = 48
)

// poolFiller keeps both of a server's pools full, and counts what comes of it.
type poolFiller struct {
	*run
	server *process
	ids    []string

	asked, reviews, solves, botMoves atomic.Int64
	refused, refusedBare             atomic.Int64
}

func (r *run) measureBusy(ctx context.Context) ([]Figure, error) {
	db := filepath.Join(r.folder, "games.db")
	ids, err := r.storeGames(ctx, db, min(gamesToReview, r.StoredGames))
	if err != nil {
		return nil, err
	}
	server, err := r.startServer(ctx, db)
	if err != nil {
		return nil, err
	}
	defer server.stop()
	players := r.playersOf(ctx, server)
	// Reviews go on when their askers leave, so the two cannot take turns.
	calm, err := alternate(r.Duration, driving(players))
	if err != nil {
		return nil, err
	}

	f := &poolFiller{run: r, server: server, ids: ids}
	during, endWork := context.WithCancel(ctx)
	wait := f.startWork(during)
	busy, err := alternate(r.Duration, driving(players))
	endWork()
	if err := errors.Join(err, wait()); err != nil {
		return nil, err
	}
	return []Figure{
		compare("moves a second", busy[0].perSecond(), calm[0].perSecond()),
		compareTimes("p50", busy[0].percentile(0.5), calm[0].percentile(0.5)),
		compareTimes("p99", busy[0].percentile(0.99), calm[0].percentile(0.99)),
		count("reviews answered", int(f.reviews.Load())),
		count("solves answered", int(f.solves.Load())),
		count("moves of strong bots", int(f.botMoves.Load())),
		count("503 with Retry-After", int(f.refused.Load())),
		count("503 without it", int(f.refusedBare.Load())),
	}, nil
}

// startWork starts the askers and the bots' tables, which go on until ctx ends.
func (f *poolFiller) startWork(ctx context.Context) (wait func() error) {
	var group errgroup.Group
	repeat := func(clients int, work func(context.Context, *conn) error) {
		for range clients {
			group.Go(func() (err error) {
				for c := newConn(ctx, f.server.addr); err == nil; {
					err = work(ctx, c)
				}
				if ctx.Err() != nil {
					return nil //nolint:nilerr // ending the work closes its connections
				}
				return err
			})
		}
	}
	repeat(runtime.NumCPU()+spareAskers, f.ask)
	repeat(max(botTables, runtime.NumCPU()), f.watchBots)
	return group.Wait
}

// ask wants a review or a solve, and waits as it is told if it is refused.
func (f *poolFiller) ask(ctx context.Context, c *conn) error {
	turn := int(f.asked.Add(1))
	question, answered := request{path: "/api/v1/replays/" + f.ids[turn/2%len(f.ids)] + "/review"}, &f.reviews
	if turn%2 == 1 {
		question, answered = f.scripts[turn/2%len(f.scripts)].solveWholeDeal(), &f.solves
	}
	got, err := c.do(question)
	switch seconds, unreadable := strconv.Atoi(got.retryAfter); {
	case err != nil:
		return err
	case got.status == http.StatusOK:
		answered.Add(1)
	case got.status != http.StatusServiceUnavailable:
		return got.unexpected(question)
	case unreadable != nil:
		f.refusedBare.Add(1)
	default:
		f.refused.Add(1)
		pause(ctx, time.Duration(seconds)*time.Second)
	}
	return nil
}

// watchBots follows one game among strong bots to its end.
func (f *poolFiller) watchBots(_ context.Context, c *conn) error {
	body, err := c.expect(http.StatusCreated, f.createWithBots(0))
	var view struct {
		ID    string `json:"id"`
		Phase string `json:"phase"`
		Seq   int    `json:"seq"`
	}
	for seen := 0; err == nil; seen = view.Seq {
		err = json.Unmarshal(body, &view)
		if f.botMoves.Add(int64(view.Seq - seen)); err != nil || view.Phase == "finished" {
			break
		}
		body, err = c.expect(http.StatusOK, request{path: gamesPath + "/" + view.ID + "?wait=60&after=" + strconv.Itoa(view.Seq)})
	}
	return err
}
