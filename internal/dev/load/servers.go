package load

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/jackc/pgx/v5"

	"github.com/doudizhu/doudizhu/internal/store"
)

func (r *run) measureServers(ctx context.Context) (figures []Figure, err error) {
	// The lone server has a database to itself, so that it has no peer to tell of its moves.
	var addrs []string
	for _, servers := range []int{1, 2} {
		db, drop, createErr := createDatabase(ctx, r.Postgres)
		if createErr != nil {
			return nil, createErr
		}
		defer func() { err = errors.Join(err, drop()) }()
		for range servers {
			server, err := r.startServer(ctx, db)
			if err != nil {
				return nil, err
			}
			defer server.stop()
			addrs = append(addrs, server.addr)
		}
	}
	lone, pair := addrs[:1], addrs[1:]
	timings, err := alternate(r.Duration,
		driving(r.newPlayers(ctx, func(int) []string { return lone })),
		driving(r.newPlayers(ctx, func(player int) []string { return pair[player%2:][:1] })),
		driving(r.newPlayers(ctx, func(int) []string { return pair })))
	if err != nil {
		return nil, err
	}
	for i, routing := range []string{"each game on one server: ", "each move on the other server: "} {
		one, two := &timings[0], &timings[1+i]
		figures = append(figures,
			compare(routing+"moves a second", two.perSecond(), one.perSecond()),
			compareTimes(routing+"p99", two.percentile(0.99), one.percentile(0.99)))
	}
	return figures, nil
}

func isPostgresURL(text string) bool {
	parsed, err := url.Parse(text)
	return err == nil && (parsed.Scheme == "postgres" || parsed.Scheme == "postgresql")
}

// createDatabase makes an empty database beside the URL's own, which it leaves alone.
func createDatabase(ctx context.Context, address string) (db string, drop func() error, err error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return "", nil, err
	}
	exec := func(statement string) error {
		// An interrupted run must still drop what it made.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), answerWithin)
		defer cancel()
		admin, err := pgx.Connect(ctx, address)
		if err != nil {
			return err
		}
		defer admin.Close(ctx)
		_, err = admin.Exec(ctx, statement)
		return err
	}
	name := "doudizhu_load_" + store.NewID()
	if err := exec("CREATE DATABASE " + name); err != nil {
		return "", nil, fmt.Errorf("cannot create a database through --postgres: %w", err)
	}
	query := parsed.Query()
	query.Del("dbname") // it would overrule the path
	parsed.Path, parsed.RawQuery = "/"+name, query.Encode()
	return parsed.String(), func() error { return exec("DROP DATABASE " + name + " WITH (FORCE)") }, nil
}
