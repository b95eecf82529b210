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
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/handlers"
	"github.com/doudizhu/doudizhu/internal/bot"
	"github.com/doudizhu/doudizhu/internal/pool"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
)

// drainFor is how long requests under way may take to finish at shutdown.
const drainFor = 15 * time.Second

type serveOptions struct {
	addr         string
	logLevel     slog.Level
	abandonAfter time.Duration
	workers      int
	backlog      int
}

func serveCommand(db *string) *cobra.Command {
	var options serveOptions
	command := &cobra.Command{
		Use:   "api",
		Short: "Serve Dou Dizhu games over HTTP",
		Long:  "Serve Dou Dizhu games over HTTP.\n\nEvery flag has an environment variable: DOUDIZHU_ABANDON_AFTER for --abandon-after.",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return serve(command.Context(), *db, options) },
	}
	flags := command.Flags()
	flags.StringVar(&options.addr, "addr", "127.0.0.1:8080", "the address to listen on")
	flags.TextVar(&options.logLevel, "log-level", slog.LevelInfo, "debug (which logs every request), info, warn or error")
	flags.DurationVar(&options.abandonAfter, "abandon-after", 30*24*time.Hour, "how long a game may go without a move")
	flags.IntVar(&options.workers, "workers", max(1, runtime.GOMAXPROCS(0)/2), "the most cores for bots, and as many for analysis")
	flags.IntVar(&options.backlog, "backlog", 32, "how many requests may wait for a worker before the rest get 503")
	return command
}

func (o serveOptions) check() error {
	switch {
	case o.abandonAfter < time.Second:
		return errors.New("--abandon-after must be at least 1s")
	case o.workers < 1:
		return errors.New("--workers must be at least 1")
	case o.backlog < 0:
		return errors.New("--backlog cannot be negative")
	}
	return nil
}

// serve runs until ctx ends, and then lets the requests under way finish.
func serve(ctx context.Context, db string, options serveOptions) (err error) {
	if err := options.check(); err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: options.logLevel}))
	listener, err := net.Listen("tcp", options.addr)
	if err != nil {
		return fmt.Errorf("cannot listen; choose another --addr: %w", err)
	}
	defer listener.Close()
	games, err := store.Open(ctx, db)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, games.Close()) }()
	tables := table.Start(table.Config{
		Store: games, Clock: clockwork.NewRealClock(), Log: log,
		BotPool: pool.New(options.workers, options.backlog), NewBot: bot.New, AbandonAfter: options.abandonAfter,
	})
	defer tables.Close()

	server := &http.Server{
		Handler: handlers.New(handlers.Config{
			Tables: tables, Store: games, Analysis: pool.New(options.workers, options.backlog), Log: log,
		}),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: 2 * time.Minute,
		IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 32 << 10,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	log.Info("serving", "url", "http://"+listener.Addr().String())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	log.Info("stopping")
	tables.Drain()
	draining, cancel := context.WithTimeout(context.Background(), drainFor)
	defer cancel()
	if server.Shutdown(draining) != nil {
		log.Warn("some requests were cut off")
		return server.Close()
	}
	return nil
}
