package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
)

// CopyTo copies every table of a SQLite store into an empty PostgreSQL database.
// It commits only if every row reads back as it was, and otherwise leaves the
// tables there empty. begin is told how many rows there are, and returns what to
// call as each is written, and again as it is read back.
func (s *Store) CopyTo(ctx context.Context, db string, begin func(rows int64) (step func())) error {
	target, err := parseAddress(db)
	switch {
	case s.postgres != nil:
		return errors.New("copy reads a SQLite file; give it with --db")
	case err != nil:
		return err
	case target.postgres == nil:
		return errors.New("copy writes to PostgreSQL; give a postgres:// URL")
	}
	reads, err := s.reads.DB()
	if err != nil {
		return err
	}
	tables, err := tablesToCopy(ctx, reads)
	if err != nil {
		return s.failed(err)
	}
	from, err := reads.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return s.failed(err)
	}
	defer func() { _ = from.Rollback() }()
	var total int64
	for _, table := range tables {
		var rows int64
		if err := from.QueryRowContext(ctx, "SELECT count(*) FROM "+quoted(table)).Scan(&rows); err != nil {
			return s.failed(err)
		}
		total += rows
	}
	if err := target.receive(ctx, from, tables, func() func() { return begin(total) }); err != nil {
		return target.failed(err)
	}
	return nil
}

// tablesToCopy puts games first, since the others refer to it.
func tablesToCopy(ctx context.Context, db *sql.DB) ([]string, error) {
	tables, err := sqliteSchema.tables(ctx, db)
	others := slices.DeleteFunc(tables, func(table string) bool { return table == "games" || table == goose.DefaultTablename })
	return append([]string{"games"}, others...), err
}

func (a address) receive(ctx context.Context, from *sql.Tx, tables []string, begin func() (step func())) error {
	if err := a.migratePostgres(ctx, true); err != nil {
		return err
	}
	conn, err := pgx.ConnectConfig(ctx, a.connection("doudizhu copy", nil))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if err := commitDurably(ctx, conn); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, conn, func(to pgx.Tx) error {
		for _, table := range tables {
			if err := claimEmpty(ctx, to, table); err != nil {
				return err
			}
		}
		step := begin()
		for _, table := range tables {
			if err := copyTable(ctx, from, to, table, step); err != nil {
				return fmt.Errorf("nothing was copied, because of the table %s: %w", table, err)
			}
		}
		return nil
	})
}

// claimEmpty keeps any server from writing to a table until the copy is done.
func claimEmpty(ctx context.Context, to pgx.Tx, table string) error {
	if _, err := to.Exec(ctx, "LOCK TABLE "+quoted(table)+" IN EXCLUSIVE MODE"); err != nil {
		return err
	}
	var used bool
	err := to.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+quoted(table)+")").Scan(&used)
	if used {
		return fmt.Errorf("it is not empty (%s has rows), and copy never merges or overwrites", table)
	}
	return err
}

func quoted(name string) string { return pgx.Identifier{name}.Sanitize() }
