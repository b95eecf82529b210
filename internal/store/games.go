package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/models"
)

func missing(err error) error {
	if err == nil || errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return unavailable(err)
}

const versionSQL = "SELECT version FROM games WHERE id = $1"

// Version returns the version that a game is at, or [ErrNotFound].
func (s *Store) Version(ctx context.Context, id string) (version int, err error) {
	if s.versionOf != nil {
		err = s.versionOf.QueryRowContext(ctx, id).Scan(&version)
	} else {
		err = s.watchdog.guard(ctx, func(ctx context.Context, _ func()) error {
			return s.reads.ConnPool.QueryRowContext(ctx, versionSQL, id).Scan(&version)
		})
	}
	if err != nil {
		return 0, missing(err)
	}
	return version, nil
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
