package store

import (
	"context"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/models"
)

// Ping fails unless the database answers a query. Once a write has failed, as on
// a full disk, it must take a write too.
func (s *Store) Ping(ctx context.Context) error {
	if err := s.db.CheckInPlace(); err != nil {
		return unavailable(err)
	}
	if s.writer.failing.Load() {
		err := s.writer.do(ctx, "", writeNothing)
		s.writer.failing.Store(err != nil)
		return err
	}
	return s.query(ctx, func(db *gorm.DB) error { return db.Table("games").Limit(1).Pluck("id", new([]string)).Error })
}

// writeNothing needs the locks and the disk as a move does, and leaves no row.
func writeNothing(tx *batch) error {
	probe := models.SealedAnswer{KeyHash: NewID(), Sealed: []byte{0}}
	if err := tx.Exec("UPDATE games SET seq = 0 WHERE id = ''").Error; err != nil {
		return err
	}
	if err := tx.Create(&probe).Error; err != nil {
		return err
	}
	return tx.Delete(&probe).Error
}
