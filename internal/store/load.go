package store

import (
	"cmp"
	"context"
	"database/sql"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/models"
)

// Rows is one game as it is stored.
type Rows struct {
	Game   models.Game
	Seats  []models.Seat
	Moves  []models.Move
	Totals []models.SeatTotal
}

// Load returns all of a game's rows, or [ErrNotFound].
func (s *Store) Load(ctx context.Context, id string) (*Rows, error) {
	if s.postgres != nil {
		return s.loadInOneTrip(ctx, id)
	}
	var rows Rows
	err := s.read(ctx, func(tx *gorm.DB) error {
		if found := tx.Where("id = ?", id).Find(&rows.Game); found.Error != nil || found.RowsAffected == 0 {
			return missing(found.Error)
		}
		return cmp.Or(
			tx.Where("game_id = ?", id).Order("seat").Find(&rows.Seats).Error,
			tx.Where("game_id = ?", id).Order("seq").Find(&rows.Moves).Error,
			tx.Where("game_id = ?", id).Order("seat").Find(&rows.Totals).Error,
		)
	})
	if err != nil {
		return nil, err
	}
	return &rows, nil
}

// loadInOneTrip is for PostgreSQL, where a game is read again whenever it changes servers.
func (s *Store) loadInOneTrip(ctx context.Context, id string) (*Rows, error) {
	var rows Rows
	var games []models.Game
	var queries pgx.Batch
	queries.Queue("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
	queueRead(&queries, &games, "games WHERE id = $1", id)
	queueRead(&queries, &rows.Seats, "seats WHERE game_id = $1 ORDER BY seat", id)
	queueRead(&queries, &rows.Moves, "moves WHERE game_id = $1 ORDER BY seq", id)
	queueRead(&queries, &rows.Totals, "seat_totals WHERE game_id = $1 ORDER BY seat", id)
	queries.Queue("COMMIT")
	err := s.query(ctx, func(db *gorm.DB) error {
		return db.Connection(func(pinned *gorm.DB) error {
			return pinned.Statement.ConnPool.(*sql.Conn).Raw(func(driver any) error {
				return sendTransaction(db.Statement.Context, driver.(*stdlib.Conn).Conn(), &queries)
			})
		})
	})
	if err != nil || len(games) == 0 {
		return nil, missing(err)
	}
	rows.Game = games[0]
	return &rows, nil
}

func queueRead[Row any](queries *pgx.Batch, into *[]Row, from string, args ...any) {
	query := "SELECT " + strings.Join(schemaOf[Row]().DBNames, ", ") + " FROM " + from
	queries.Queue(query, args...).Query(func(rows pgx.Rows) (err error) {
		*into, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Row])
		return err
	})
}

func sendTransaction(ctx context.Context, conn *pgx.Conn, queries *pgx.Batch) error {
	const idle = 'I'
	err := conn.SendBatch(ctx, queries).Close()
	if conn.PgConn().TxStatus() != idle {
		_, _ = conn.Exec(ctx, "ROLLBACK") // if this fails too, the pool drops the connection
	}
	return err
}
