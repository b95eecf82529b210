// Package load plays real games over HTTP against servers that it starts on
// loopback, and measures each figure beside a baseline from the same run.
package load

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/doudizhu/doudizhu/engine"
)

// Config is one run.
type Config struct {
	// Server is the path of the api binary. Left empty, it is built from source.
	Server string
	// Echo is a command that runs [ServeEcho].
	Echo []string
	// Postgres is a URL through which a database may be created and dropped.
	Postgres string

	Rules       engine.Rules
	Connections int
	// Duration is how long each figure and each baseline is timed.
	Duration time.Duration

	LiveGames, Streams int
	// Idle is the longest wait for memory to fall.
	Idle time.Duration
	// StoredGames is the larger database; the smaller has a tenth.
	StoredGames int
	// Boards is the length of the duel.
	Boards int
}

type part struct {
	name, title string
	measure     func(*run, context.Context) ([]Figure, error)
}

var parts = []part{
	{"moves", "Durable moves, against a bare Gin handler that echoes them", (*run).measureMoves},
	{"memory", "Live games and open streams, against the same server when empty", (*run).measureMemory},
	{"size", "A large database, against one with a tenth of its games", (*run).measureSize},
	{"busy", "Moves while the CPU pools are full, against the same with them idle", (*run).measureBusy},
	{"greedy", "Other clients while one takes all that it can, against the same without it", (*run).measureGreedy},
	{"duel", "A duel of 8 clients that answer at once, against the same clients in plain games", (*run).measureDuel},
	{"servers", "Two servers on PostgreSQL, against one", (*run).measureServers},
}

// Parts returns the names of what can be measured.
func Parts() []string {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = part.name
	}
	return names
}

// run is what the parts share.
type run struct {
	Config
	folder  string // the present part's, for databases and logs
	scripts []*Script
}

// Run measures the named parts, or for none all that it can, and hands each
// section to done. It leaves no process, file or database behind.
func Run(ctx context.Context, config Config, names []string, done func(Section) error) (err error) {
	for i := range names {
		names[i] = strings.ToLower(strings.TrimSpace(names[i]))
	}
	if err := config.check(names); err != nil {
		return err
	}
	root, err := os.MkdirTemp("", "doudizhu-load-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(root)) }()
	r := &run{Config: config}
	if r.Server == "" {
		if r.Server, err = buildServer(ctx, root); err != nil {
			return err
		}
	}
	if r.scripts, err = newScripts(r.Rules); err != nil {
		return err
	}
	for _, part := range parts {
		if !slices.Contains(names, part.name) && (len(names) > 0 || part.name == "servers" && r.Postgres == "") {
			continue
		}
		figures, err := r.measure(ctx, part, root)
		if ctx.Err() != nil {
			return errors.New("the run was interrupted")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", part.name, err)
		}
		if err := done(Section{Part: part.name, Title: part.title, Figures: figures}); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) measure(ctx context.Context, part part, root string) (figures []Figure, err error) {
	if r.folder, err = os.MkdirTemp(root, part.name); err != nil {
		return nil, err
	}
	ctx, closeConnections := context.WithCancel(ctx)
	figures, err = part.measure(r, ctx)
	closeConnections()
	return figures, errors.Join(err, os.RemoveAll(r.folder))
}

func (c *Config) check(names []string) error {
	for _, name := range names {
		if !slices.Contains(Parts(), name) {
			return fmt.Errorf("there is no part %.40q; choose from %s", name, strings.Join(Parts(), ", "))
		}
	}
	switch {
	case slices.Contains(names, "servers") && c.Postgres == "":
		return errors.New("the servers part needs --postgres")
	case c.Postgres != "" && !isPostgresURL(c.Postgres):
		return errors.New("--postgres must be a postgres:// URL")
	case c.Connections < 1 || c.Connections > 1000:
		return errors.New("--connections must be 1 to 1000")
	case c.Duration < 100*time.Millisecond || c.Duration > 10*time.Minute:
		return errors.New("--duration must be 100ms to 10m")
	case c.LiveGames < 1 || c.LiveGames > 100_000:
		return errors.New("--live-games must be 1 to 100000")
	case c.Streams < 0 || c.Streams > c.LiveGames:
		return errors.New("--streams must be 0 to the number of --live-games")
	case c.Idle < 0 || c.Idle > 10*time.Minute:
		return errors.New("--idle must be 0 to 10m")
	case c.StoredGames < 10 || c.StoredGames > 1_000_000:
		return errors.New("--stored-games must be 10 to 1000000")
	case c.Boards < 1 || c.Boards > 500:
		return errors.New("--boards must be 1 to 500")
	}
	return nil
}
