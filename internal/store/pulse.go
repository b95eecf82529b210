package store

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/doudizhu/doudizhu/models"
)

// Beat notes that a server is serving now. It writes nothing while no game is running.
func (s *Store) Beat(ctx context.Context, now time.Time) error {
	var running []string
	err := s.query(ctx, func(db *gorm.DB) error {
		return db.Table("games").Where("due_at IS NOT NULL").Limit(1).Pluck("due_at", &running).Error
	})
	if err != nil || len(running) == 0 {
		return err
	}
	return s.writer.do(ctx, "", func(tx *batch) error {
		return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&models.Pulse{ID: 1, BeatAt: now.UnixMicro()}).Error
	})
}

// A clock that ran out in the outage starts again. Any other goes on from where it stood.
const resumeClocksSQL = `UPDATE games SET version = version + 1, turn_at = CASE
		WHEN turn_at >= @stopped OR turn_at + CAST(turn_seconds AS BIGINT) * 1000000 <= @now THEN @now
		ELSE turn_at + @outage END
	WHERE due_at IS NOT NULL AND turn_seconds > 0 AND phase <> 'waiting' AND turn_at < @now
	RETURNING id, version`

// ResumeClocks gives running clocks back the time since the last [Store.Beat] of any
// server, if that is longer than least. It returns the games that it has changed.
func (s *Store) ResumeClocks(ctx context.Context, now time.Time, least time.Duration) (changed Versions, err error) {
	var last models.Pulse
	err = s.query(ctx, func(db *gorm.DB) error { return db.Limit(1).Find(&last).Error })
	if err != nil || last.ID == 0 || now.Sub(Time(last.BeatAt)) <= least {
		return Versions{}, err
	}
	err = s.writer.do(ctx, "", func(tx *batch) error {
		changed = tx.changed
		// Of servers that come back together, only the first finds the old beat.
		first := tx.Model(&models.Pulse{}).Where("beat_at = ?", last.BeatAt).Update("beat_at", now.UnixMicro())
		if first.Error != nil || first.RowsAffected == 0 {
			return first.Error
		}
		var games []Due
		times := map[string]any{"stopped": last.BeatAt, "now": now.UnixMicro(), "outage": now.UnixMicro() - last.BeatAt}
		err := tx.Raw(resumeClocksSQL, times).Scan(&games).Error
		for _, game := range games {
			changed[game.ID] = game.Version
		}
		return err
	})
	return changed, err
}
