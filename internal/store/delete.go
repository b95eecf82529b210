package store

import (
	"context"

	"github.com/doudizhu/doudizhu/models"
)

// Delete removes a game with all its rows, or fails with [ErrNotFound].
func (s *Store) Delete(ctx context.Context, id string) error {
	return s.writer.do(ctx, id, func(tx *batch) error {
		deleted := tx.Where("id = ?", id).Delete(&models.Game{})
		if deleted.RowsAffected == 0 {
			return missing(deleted.Error)
		}
		return deleted.Error
	})
}
