package database

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// quietFor is how long the listener hears nothing before it checks its connection.
const quietFor = 2 * time.Second

// Listen gives heard "" once it listens, and then the payload of each NOTIFY,
// until the connection or heard fails.
func (a Address) Listen(ctx context.Context, channel string, heard func(payload string) error) error {
	conn, err := pgx.ConnectConfig(ctx, a.connection("doudizhu listener", nil))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	subscribe := func() error {
		ctx, cancel := context.WithTimeout(ctx, answerWithin)
		defer cancel()
		_, err := conn.Exec(ctx, "LISTEN "+channel)
		return err
	}
	if err := subscribe(); err != nil {
		return err
	}
	for err = heard(""); err == nil; {
		quiet, cancel := context.WithTimeout(ctx, quietFor)
		var note *pgconn.Notification
		note, err = conn.WaitForNotification(quiet)
		cancel()
		if note != nil {
			err = heard(note.Payload)
		} else if pgconn.Timeout(err) {
			err = subscribe() // a connection may die without a word
		}
	}
	return err
}
