package store

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/models"
)

// sendTogether gives PostgreSQL many statements in one round trip. They run in
// order, and none runs after one that fails.
func sendTogether(ctx context.Context, conn *sql.Conn, statements *pgx.Batch) error {
	return conn.Raw(func(driver any) error { return driver.(*stdlib.Conn).Conn().SendBatch(ctx, statements).Close() })
}

// loadTogether is [Store.Load] in one round trip.
func (s *Store) loadTogether(ctx context.Context, id string) (*Rows, error) {
	var rows Rows
	var games []models.Game
	var statements pgx.Batch
	statements.Queue("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
	queueRead(&statements, &games, "games WHERE id = $1", id)
	queueRead(&statements, &rows.Seats, "seats WHERE game_id = $1 ORDER BY seat", id)
	queueRead(&statements, &rows.Moves, "moves WHERE game_id = $1 ORDER BY seq", id)
	queueRead(&statements, &rows.Totals, "seat_totals WHERE game_id = $1 ORDER BY seat", id)
	statements.Queue("COMMIT")
	err := s.query(ctx, func(db *gorm.DB) error {
		return db.Connection(func(db *gorm.DB) error {
			return sendTogether(db.Statement.Context, db.Statement.ConnPool.(*sql.Conn), &statements)
		})
	})
	if err != nil || len(games) == 0 {
		return nil, missing(err)
	}
	rows.Game = games[0]
	return &rows, nil
}

func queueRead[Row any](statements *pgx.Batch, into *[]Row, from string, args ...any) {
	query := "SELECT " + strings.Join(schemaOf[Row]().DBNames, ", ") + " FROM " + from
	statements.Queue(query, args...).Query(func(rows pgx.Rows) (err error) {
		*into, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Row])
		return err
	})
}

// isLoneMove reports whether a change is one move, with what that does to its
// game's row, and nothing else. Nine in ten are.
func (c *Change) isLoneMove() bool {
	return c.Before != nil && len(c.Moves) == 1 && len(c.Seats)+len(c.Totals)+len(c.Tally) == 0 && c.Answer == nil
}

// moveTogether makes the lone moves that writes begin with, in one round trip.
// It returns their results, as far as the first that undoes the transaction.
func (tx *batch) moveTogether(writes []*write) (results []error) {
	var statements pgx.Batch
	for _, write := range writes {
		if write.loneMove == nil {
			break
		}
		query, args := loneMoveSQL(write.loneMove)
		statements.Queue(query, args...).Exec(func(done pgconn.CommandTag) error {
			tx.progress()
			results = append(results, wonRace(done.RowsAffected(), nil))
			return nil
		})
	}
	if err := sendTogether(tx.Statement.Context, tx.conn, &statements); err != nil {
		return append(results[:min(len(results), statements.Len()-1)], err)
	}
	return results
}

// loneMoveSQL is one statement, since what follows it is sent before anybody knows
// whether it won its race.
func loneMoveSQL(change *Change) (query string, args []any) {
	args = append(moveArgs(&change.Moves[0]), change.Before.Version)
	changed := changedColumns(change.Before, &change.After)
	changed["version"] = change.After.Version
	sets := slices.Sorted(maps.Keys(changed))
	for i, column := range sets {
		args = append(args, changed[column])
		sets[i] = fmt.Sprintf("%s = $%d", column, len(args))
	}
	return "WITH won AS (UPDATE games SET " + strings.Join(sets, ", ") + " WHERE id = $1 AND version = $15 RETURNING id) " +
		insertMove + " SELECT " + moveParameters + " FROM won", args
}
