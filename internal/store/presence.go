package store

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/models"
)

// RenewPresences notes that seats have been seen. No player can see this, so no version changes.
func (s *Store) RenewPresences(ctx context.Context, seen []models.Presence) error {
	const perUpdate = 1000
	if len(seen) == 0 {
		return nil
	}
	alike := map[models.Presence][]string{} // the games, by seat and time
	for _, presence := range seen {
		key := models.Presence{Seat: presence.Seat, SeenAt: presence.SeenAt}
		alike[key] = append(alike[key], presence.GameID)
	}
	return s.writer.do(ctx, "", func(tx *batch) error {
		for key, games := range alike {
			for ids := range slices.Chunk(games, perUpdate) {
				renewed := tx.Model(&models.Presence{}).Where("game_id IN ? AND seat = ? AND seen_at < ?", ids, key.Seat, key.SeenAt)
				if err := renewed.Update("seen_at", key.SeenAt).Error; err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// LapsedPresences returns up to limit seats that have not been seen after a time, the longest gone first.
func (s *Store) LapsedPresences(ctx context.Context, after time.Time, limit int) (lapsed []models.Presence, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Where("seen_at <= ?", after.UnixMicro()).Order("seen_at").Limit(limit).Find(&lapsed).Error
	})
	return lapsed, err
}

// ForgetPresence deletes a lapsed presence, unless its seat has been seen since.
func (s *Store) ForgetPresence(ctx context.Context, lapsed models.Presence) error {
	return s.writer.submit(ctx, &write{contested: lapsed.GameID, run: func(tx *batch) error {
		return tx.Exec("DELETE FROM presences WHERE game_id = ? AND seat = ? AND seen_at = ?", lapsed.GameID, lapsed.Seat, lapsed.SeenAt).Error
	}})
}
