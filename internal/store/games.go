package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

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
	var rows Rows
	err := s.read(ctx, func(tx *gorm.DB) error {
		if err := rows.loadWithoutMoves(tx, id); err != nil {
			return err
		}
		return tx.Where("game_id = ?", id).Order("seq").Find(&rows.Moves).Error
	})
	if err != nil {
		return nil, err
	}
	return &rows, nil
}

func (r *Rows) loadWithoutMoves(tx *gorm.DB, id string) error {
	if found := tx.Where("id = ?", id).Find(&r.Game); found.Error != nil || found.RowsAffected == 0 {
		return cmp.Or[error](found.Error, ErrNotFound)
	}
	return cmp.Or(
		tx.Where("game_id = ?", id).Order("seat").Find(&r.Seats).Error,
		tx.Where("game_id = ?", id).Order("seat").Find(&r.Totals).Error,
	)
}

// Version returns the version that a game is at, or [ErrNotFound].
func (s *Store) Version(ctx context.Context, id string) (version int, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		if err := db.Raw("SELECT version FROM games WHERE id = ?", id).Row().Scan(&version); !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		return ErrNotFound
	})
	return version, err
}

// Delete removes a game with all its rows, or fails with [ErrNotFound]. It returns
// the games that this has changed, which may be its whole series.
func (s *Store) Delete(ctx context.Context, id string) (changed Versions, err error) {
	err = s.writer.do(ctx, id, func(tx *batch) error {
		// Two deletions in one series would lock each other's games.
		if err := tx.takeTurns("deletions"); err != nil {
			return err
		}
		var game models.Game
		if deleted := tx.Raw("DELETE FROM games WHERE id = ? RETURNING *", id).Scan(&game); deleted.Error != nil || game.ID == "" {
			return cmp.Or[error](deleted.Error, ErrNotFound)
		}
		changed = tx.changed
		if game.TournamentID.Valid {
			return tx.releaseEntrants(&game)
		}
		return tx.leaveSeries(&game)
	})
	return changed, err
}

// Due is a game that needs the server.
type Due struct {
	ID      string
	Version int
}

// DueGames returns the games whose due time has come, the longest due first.
func (s *Store) DueGames(ctx context.Context, now time.Time) ([]Due, error) {
	var due []Due
	err := s.query(ctx, func(db *gorm.DB) error {
		return db.Model(&models.Game{}).Where("due_at <= ?", now.UnixMicro()).Order("due_at").Find(&due).Error
	})
	return due, err
}

// Postpone moves a game's due time, unless the game has changed. No player can
// see this, so its version stays.
func (s *Store) Postpone(ctx context.Context, game Due, until time.Time) error {
	return s.writer.submit(ctx, &write{contested: game.ID, run: func(tx *batch) error {
		return tx.Model(&models.Game{}).Where("id = ? AND version = ?", game.ID, game.Version).
			Update("due_at", until.UnixMicro()).Error
	}})
}
