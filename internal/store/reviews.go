package store

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// Review returns the JSON of a game's review, or nil if none of at least that
// version is stored.
func (s *Store) Review(ctx context.Context, gameID string, leastVersion int) ([]byte, error) {
	var reviews []models.Review
	err := s.query(ctx, func(db *gorm.DB) error {
		return db.Where("game_id = ? AND version >= ?", gameID, leastVersion).Find(&reviews).Error
	})
	if err != nil || len(reviews) == 0 {
		return nil, err
	}
	return []byte(reviews[0].Body), nil
}

// SaveReview keeps a review, unless its game has one of a later version.
// So servers of two versions on one database do not undo each other's work.
func (s *Store) SaveReview(ctx context.Context, review models.Review) error {
	replaceOlder := clause.OnConflict{
		Columns:   []clause.Column{{Name: "game_id"}},
		DoUpdates: clause.AssignmentColumns([]string{"version", "body"}),
		Where:     clause.Where{Exprs: []clause.Expression{clause.Expr{SQL: "reviews.version <= excluded.version"}}},
	}
	return s.writer.do(ctx, review.GameID, func(tx *batch) error { return tx.Clauses(replaceOlder).Create(&review).Error })
}

// StandInMoves returns the seqs of the moves that a bot or the clock made in a game.
func (s *Store) StandInMoves(ctx context.Context, id string) (seqs []int, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Model(&models.Move{}).Where("game_id = ? AND made_by IN ?", id, []replay.By{replay.ByBot, replay.ByClock}).Pluck("seq", &seqs).Error
	})
	return seqs, err
}
