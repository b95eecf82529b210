package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/match"
	"github.com/doudizhu/doudizhu/internal/platform/limit"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/player"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/study/puzzle"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/internal/tournament"
)

const (
	// drainFor is how long requests under way may take to finish at shutdown.
	drainFor = 15 * time.Second
	// answerWithin covers the longest wait, and a review at the back of its queue.
	answerWithin = 3 * time.Minute
	// signInBacklog lets a whole class sign in at once.
	signInBacklog = 256
	maxHeaders    = 32 << 10
)

func serveCommand(db *string) *cobra.Command {
	var options serveOptions
	command := &cobra.Command{
		Use:   "api",
		Short: "Serve Dou Dizhu games over HTTP",
		Long:  "Serve Dou Dizhu games over HTTP.\n\nEvery flag has an environment variable: DOUDIZHU_ABANDON_AFTER for --abandon-after.",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return serve(command.Context(), *db, options) },
	}
	options.addFlags(command.Flags())
	return command
}

func serve(ctx context.Context, db string, options serveOptions) (err error) {
	if err := options.clean(); err != nil {
		return err
	}
	clock := clockwork.NewRealClock()
	log := options.logger(os.Stderr)
	listener, err := net.Listen("tcp", options.addr)
	if err != nil {
		return fmt.Errorf("cannot listen; choose another --addr: %w", err)
	}
	defer listener.Close()
	games, err := store.OpenToServe(ctx, db)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, games.Close()) }()
	addThreadsForPools(options.workers)
	finished, bots := &archive.Archive{Store: games, Clock: clock, Log: log}, pool.New(options.workers, options.backlog)
	tables := table.Start(table.Config{
		Store: games, Archive: finished, Clock: clock, Log: log,
		BotPool: bots, NewBot: bot.New, AbandonAfter: options.abandonAfter,
	})
	defer tables.Close()
	matches := match.Start(match.Config{Store: games, Tables: tables, Clock: clock, Log: log})
	defer matches.Close()
	tournaments := tournament.Start(tournament.Config{Store: games, Tables: tables, Clock: clock, Log: log})
	defer tournaments.Close()
	players := player.New(player.Config{Store: games, Clock: clock, Log: log, Hashing: pool.New(options.workers, signInBacklog)})
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	background.Go(func() { players.KeepTidy(ctx) })
	analysis := pool.New(options.workers, options.backlog)
	handler := handlers.New(handlers.Config{
		Tables: tables, Archive: finished, Players: players, Store: games, Bots: bots, Analysis: analysis, Log: log,
		Limits: limit.New(options.limits, clock), TrustedProxies: options.proxyNetworks, Origins: options.origins,
		OperatorKey: options.operatorKey, RequireKey: options.requireKey, Matches: matches, Tournaments: tournaments,
		RateSharedAddresses: options.rateSharedAddresses, Puzzles: &puzzle.Service{Store: games, Clock: clock, Analysis: analysis},
	})
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn), MaxHeaderBytes: maxHeaders,
		ReadHeaderTimeout: options.headerTimeout, ReadTimeout: options.bodyTimeout,
		WriteTimeout: answerWithin, IdleTimeout: 2 * time.Minute,
	}
	server.RegisterOnShutdown(tables.Drain)
	server.RegisterOnShutdown(matches.Drain)
	server.RegisterOnShutdown(tournaments.Drain)
	return run(ctx, server, listener, log)
}

// addThreadsForPools keeps requests from queueing behind heavy work. Go lets a goroutine compute for
// 10 ms or more before the next has its thread, while the system wakes a sleeping thread at once.
func addThreadsForPools(workers int) {
	const pools = 3 // bots, analysis and passwords
	if cores := runtime.GOMAXPROCS(0); os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(cores + pools*min(workers, cores))
	}
}

// run serves until ctx ends, and then lets the requests under way finish.
func run(ctx context.Context, server *http.Server, listener net.Listener, log *slog.Logger) error {
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	log.Info("serving", "url", "http://"+listener.Addr().String(), "version", version())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	log.Info("stopping")
	draining, cancel := context.WithTimeout(context.Background(), drainFor)
	defer cancel()
	if err := server.Shutdown(draining); err != nil {
		log.Warn("some requests were cut off", "error", err)
	}
	return server.Close()
}
