package load

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	botTables = 16
	// reviewsInStock keeps reviews from being answered out of the database.
	reviewsInStock = 1000
	// spareAskers is more than the server's default backlog, so that some must be refused.
	spareAskers = 48
)

// siege keeps both of a server's pools full, and counts what comes of it.
type siege struct {
	*run
	server *process
	ids    []string

	asked, reviews, solves, botMoves atomic.Int64
	refused, refusedBare             atomic.Int64
}

func (r *run) measureBusy(ctx context.Context) ([]Figure, error) {
	db := filepath.Join(r.folder, "games.db")
	ids, err := r.stock(ctx, db, min(reviewsInStock, r.StoredGames))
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

	s := &siege{run: r, server: server, ids: ids}
	during, lift := context.WithCancel(ctx)
	wait := s.lay(during)
	busy, err := alternate(r.Duration, driving(players))
	lift()
	if err := errors.Join(err, wait()); err != nil {
		return nil, err
	}
	return []Figure{
		compare("moves a second", busy[0].perSecond(), calm[0].perSecond()),
		compareTimes("p50", busy[0].percentile(0.5), calm[0].percentile(0.5)),
		compareTimes("p99", busy[0].percentile(0.99), calm[0].percentile(0.99)).atMost(100),
		count("reviews answered", int(s.reviews.Load())),
		count("solves answered", int(s.solves.Load())),
		count("moves of strong bots", int(s.botMoves.Load())),
		count("503 with Retry-After", int(s.refused.Load())).atLeast(1),
		count("503 without it", int(s.refusedBare.Load())).atMost(0),
	}, nil
}

// lay starts the askers and the bots' tables, which go on until ctx ends.
func (s *siege) lay(ctx context.Context) (wait func() error) {
	var group errgroup.Group
	repeat := func(clients int, work func(context.Context, *conn) error) {
		for range clients {
			group.Go(func() (err error) {
				for c := newConn(ctx, s.server.addr); err == nil; {
					err = work(ctx, c)
				}
				if ctx.Err() != nil {
					return nil //nolint:nilerr // lifting the siege closes its connections
				}
				return err
			})
		}
	}
	repeat(runtime.NumCPU()+spareAskers, s.ask)
	repeat(max(botTables, runtime.NumCPU()), s.watchBots)
	return group.Wait
}

// ask wants a review or a solve, and waits as it is told if it is refused.
func (s *siege) ask(ctx context.Context, c *conn) error {
	turn := int(s.asked.Add(1))
	question, answered := request{path: "/api/v1/replays/" + s.ids[turn/2%len(s.ids)] + "/review"}, &s.reviews
	if turn%2 == 1 {
		// A whole deal, which takes most or all of the solver's budget.
		record := s.scripts[turn/2%len(s.scripts)].Record
		puzzle := encode(map[string]any{"rules": record.Rules, "hands": record.Deal.Hands})
		question, answered = request{path: "/api/v1/hands/solve", body: puzzle}, &s.solves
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
		s.refusedBare.Add(1)
	default:
		s.refused.Add(1)
		pause(ctx, time.Duration(seconds)*time.Second)
	}
	return nil
}

// watchBots follows one game among strong bots to its end.
func (s *siege) watchBots(_ context.Context, c *conn) error {
	seats := slices.Repeat([]map[string]string{{"bot": "strong"}}, s.Rules.Seats())
	body, err := c.expect(http.StatusCreated, request{path: gamesPath, body: encode(map[string]any{"rules": s.Rules.Name(), "seats": seats})})
	var view struct {
		ID, Phase string
		Seq       int
	}
	for seen := 0; err == nil; seen = view.Seq {
		err = json.Unmarshal(body, &view)
		if s.botMoves.Add(int64(view.Seq - seen)); err != nil || view.Phase == "finished" {
			break
		}
		body, err = c.expect(http.StatusOK, request{path: gamesPath + "/" + view.ID + "?wait=60&after=" + strconv.Itoa(view.Seq)})
	}
	return err
}
