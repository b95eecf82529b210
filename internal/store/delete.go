package store

import (
	"context"

	"github.com/doudizhu/doudizhu/models"
)

// Delete removes a game with all its rows, or fails with [ErrNotFound].
func (s *Store) Delete(ctx context.Context, id string) error {
	return s.writer.do(ctx, id, func(tx *batch) error {
		// The game that it was a rematch of may have another.
		previous := tx.Model(&models.Game{}).Select("previous_game_id").Where("id = ?", id)
		err := tx.Exec("UPDATE games SET next_game_id = NULL, version = version + 1 WHERE id = (?)", previous).Error
		if err != nil {
			return err
		}
		deleted := tx.Where("id = ?", id).Delete(&models.Game{})
		if deleted.RowsAffected == 0 {
			return missing(deleted.Error)
		}
		return deleted.Error
	})
}
