package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
)

// isLoneMove reports whether a change is one move, with what that does to its
// game's row, and nothing else. Most are.
func (c *Change) isLoneMove() bool {
	return c.Before != nil && len(c.Moves) == 1 && len(c.Seats)+len(c.Totals)+len(c.Tally) == 0 && c.Answer == nil
}

// pipeline sends PostgreSQL the lone moves that writes begin with, in one round
// trip. It returns their results, as far as the first that undoes the transaction.
func (tx *batch) pipeline(writes []*write) []error {
	if other := slices.IndexFunc(writes, func(w *write) bool { return w.loneMove == nil }); other >= 0 {
		writes = writes[:other]
	}
	results, reached := make([]error, len(writes)), 0
	err := tx.conn.Raw(func(driver any) error {
		// Raw would answer a panic by waiting for this very transaction to end.
		return problem.Recovered(func() (err error) {
			ctx, conn := tx.Statement.Context, driver.(*stdlib.Conn).Conn()
			statements := make([]statement, len(writes))
			for reached = range writes {
				if statements[reached], err = statementOf(ctx, conn, writes[reached].loneMove); err != nil {
					return err
				}
			}
			reached = 0
			return sendAll(ctx, conn.PgConn(), statements, func(rowsChanged int64) {
				tx.progress()
				results[reached] = wonRace(rowsChanged, nil)
				reached++
			})
		})
	})
	if err != nil {
		return append(results[:min(reached, len(writes)-1)], err)
	}
	return results
}

// statement is prepared, and has its arguments encoded.
type statement struct {
	name string
	args pgx.ExtendedQueryBuilder
}

// statementOf makes one statement of a move, since the next is sent before anybody
// knows whether this one has won its race.
func statementOf(ctx context.Context, conn *pgx.Conn, move *Change) (made statement, err error) {
	args := append(moveArgs(&move.Moves[0]), move.Before.Version)
	isUnchanged := fmt.Sprintf("id = $1 AND version = $%d", len(args))
	changed := changedColumns(move.Before, &move.After)
	changed["version"] = move.After.Version
	sets := slices.Sorted(maps.Keys(changed))
	for i, column := range sets {
		args = append(args, changed[column])
		sets[i] = fmt.Sprintf("%s = $%d", column, len(args))
	}
	query := "WITH won AS (UPDATE games SET " + strings.Join(sets, ", ") + " WHERE " + isUnchanged + " RETURNING id) " +
		insertMove + " SELECT " + moveParameters + " FROM won"
	prepared, err := conn.Prepare(ctx, query, query) // once for each connection
	if err != nil {
		return made, err
	}
	made.name = prepared.Name
	err = made.args.Build(conn.TypeMap(), prepared, args)
	return made, err
}

// sendAll runs statements until one fails. Unlike a [pgx.Batch] it asks for each
// result as soon as there is one, so that many slow statements do not look like a hang.
func sendAll(ctx context.Context, conn *pgconn.PgConn, statements []statement, done func(rowsChanged int64)) (err error) {
	pipeline := conn.StartPipeline(ctx)
	defer func() { err = cmp.Or(err, pipeline.Close()) }()
	for _, s := range statements {
		pipeline.SendQueryPrepared(s.name, s.args.ParamValues, s.args.ParamFormats, nil)
		pipeline.SendFlushRequest()
	}
	if err := pipeline.Sync(); err != nil {
		return err
	}
	for range statements {
		result, err := pipeline.GetResults()
		if err != nil {
			return err
		}
		tag, err := result.(*pgconn.ResultReader).Close()
		if err != nil {
			return err
		}
		done(tag.RowsAffected())
	}
	return nil
}
