package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/replay"
)

const (
	gamesAtOnce, importsAtOnce, solvesAtOnce, uploadsAtOnce = 150, 100, 8, 16
	// uploadEvery is within the limit on requests.
	uploadEvery = 25 * time.Millisecond
	// regain is long enough for the next few requests to pass that limit.
	regain       = 300 * time.Millisecond
	importsEvery = 2 * time.Second
)

var (
	nonsense   = append(bytes.Repeat([]byte("x"), 500_000), ": 1"...)
	unfinished = bytes.Repeat([]byte("x"), replay.MaxRecordBytes-1)
)

// glutton is the greedy client, and counts what it gets.
type glutton struct {
	*run
	server *outside

	mu                                         sync.Mutex
	mostGames, solves, passwords               int
	imports                                    timing
	importsRead, importsLimited, importsCutOff int
	uploads, mostUploads, uploadsRefused       int
}

func (g *glutton) note(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
}

// wave starts each kind of work before the next could use up the allowance that it
// needs, and then keeps them all going.
func (g *glutton) wave(ctx context.Context) error {
	from := g.server.newClient()
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	var open errgroup.Group
	open.Go(func() error { return g.floodWithPasswords(ctx) })
	err := errors.Join(g.importNonsense(ctx, from), g.holdUploads(ctx, from), g.makeGames(ctx, from))
	pause(ctx, regain)
	for _, script := range g.scripts[:solvesAtOnce] {
		open.Go(func() error { return g.solve(ctx, from, script) })
	}

	lasting, over := context.WithTimeout(ctx, g.Duration)
	defer over()
	err = errors.Join(err, together(
		repeating(lasting, uploadEvery, func() error { return g.leaveUnfinished(ctx, from, &open) }),
		repeating(lasting, importsEvery, func() error { return g.importNonsense(ctx, from) }),
	))
	leave()
	return errors.Join(err, open.Wait())
}

// repeating returns a job that rests and works in turn until ctx ends.
func repeating(ctx context.Context, rest time.Duration, work func() error) func() error {
	return func() (err error) {
		for err == nil {
			if pause(ctx, rest); ctx.Err() != nil {
				break
			}
			err = work()
		}
		return err
	}
}

// holdUploads finds how many the server will wait for. It then hangs up, since they would keep its own games out.
func (g *glutton) holdUploads(ctx context.Context, from string) error {
	holding, hangUp := context.WithCancel(ctx)
	var held errgroup.Group
	err := atOnce(uploadsAtOnce, func() error { return g.leaveUnfinished(holding, from, &held) })
	hangUp()
	pause(ctx, regain)
	return errors.Join(err, held.Wait())
}

// makeGames leaves strong bots to play all that it is granted.
func (g *glutton) makeGames(ctx context.Context, from string) error {
	newGame, made := g.createWithBots(0), 0
	return atOnce(gamesAtOnce, func() error {
		got, err := g.server.connect(ctx, from).do(newGame)
		switch {
		case err != nil || got.status == http.StatusTooManyRequests:
			return err
		case got.status != http.StatusCreated:
			return got.unexpected(newGame)
		}
		g.note(func() { made++; g.mostGames = max(g.mostGames, made) })
		return nil
	})
}

func (g *glutton) solve(ctx context.Context, from string, script *Script) error {
	question := script.solveWholeDeal()
	got, err := g.server.connect(ctx, from).do(question)
	switch {
	case ctx.Err() != nil:
		return nil //nolint:nilerr // the end of a wave closes its connections
	case err != nil || got.status == http.StatusTooManyRequests:
		return err
	case got.status != http.StatusOK:
		return got.unexpected(question)
	}
	g.note(func() { g.solves++ })
	return nil
}

func (g *glutton) importNonsense(ctx context.Context, from string) error {
	return atOnce(importsAtOnce, func() error {
		began := time.Now()
		sent, err := startUpload(g.server.connect(ctx, from), nonsense, len(nonsense))
		if err != nil {
			return err
		}
		defer sent.close()
		status := sent.nextStatus()
		if status == http.StatusContinue {
			status = sent.nextStatus()
		}
		took := time.Since(began)
		counter := map[int]*int{http.StatusUnprocessableEntity: &g.importsRead, http.StatusTooManyRequests: &g.importsLimited, cutOff: &g.importsCutOff}[status]
		if counter == nil {
			return fmt.Errorf("an import of nonsense was answered %d", status)
		}
		g.note(func() { *counter++; g.imports.took = append(g.imports.took, took) })
		return nil
	})
}

// leaveUnfinished sends all of an upload but its last byte. If the server waits for that, so does open.
func (g *glutton) leaveUnfinished(ctx context.Context, from string, open *errgroup.Group) error {
	sent, err := startUpload(g.server.connect(ctx, from), unfinished, len(unfinished)+1)
	if err != nil {
		return err
	}
	if sent.nextStatus() != http.StatusContinue {
		sent.close()
		g.note(func() { g.uploadsRefused++ })
		return nil
	}
	g.note(func() { g.uploads++; g.mostUploads = max(g.mostUploads, g.uploads) })
	open.Go(func() error {
		defer sent.close()
		sent.nextStatus()
		g.note(func() { g.uploads-- })
		return nil
	})
	return nil
}
