package store

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/doudizhu/doudizhu/models"
)

// Answer returns the sealed answer under a key's hash, or nil if none holds now.
func (s *Store) Answer(ctx context.Context, keyHash string, now time.Time) (*models.SealedAnswer, error) {
	var answers []models.SealedAnswer
	err := s.query(ctx, func(db *gorm.DB) error {
		return db.Where("key_hash = ? AND expires_at > ?", keyHash, now.UnixMicro()).Find(&answers).Error
	})
	if err != nil || len(answers) == 0 {
		return nil, err
	}
	return &answers[0], nil
}

// SaveAnswer keeps the answer to a request that changed nothing else. It fails
// with [ErrConflict] if the key is taken.
func (s *Store) SaveAnswer(ctx context.Context, answer models.SealedAnswer) error {
	return s.writer.submit(ctx, &write{contested: answer.KeyHash, run: func(tx *batch) error { return tx.saveAnswer(answer) }})
}

func (tx *batch) saveAnswer(answer models.SealedAnswer) error {
	overwriteExpired := clause.OnConflict{
		Columns:   []clause.Column{{Name: "key_hash"}},
		DoUpdates: clause.AssignmentColumns([]string{"body_mac", "sealed", "created_at", "expires_at"}),
		Where:     clause.Where{Exprs: []clause.Expression{clause.Expr{SQL: "sealed_answers.expires_at <= excluded.created_at"}}},
	}
	saved := tx.Clauses(overwriteExpired).Create(&answer)
	err := wonRace(saved.RowsAffected, saved.Error)
	if errors.Is(err, errLostRace) {
		return ErrConflict // the change that it answers must be undone
	}
	return err
}

// ForgetAnswers deletes the sealed answers that have expired.
func (s *Store) ForgetAnswers(ctx context.Context, now time.Time) error {
	return s.writer.do(ctx, "", func(tx *batch) error {
		return tx.Where("expires_at <= ?", now.UnixMicro()).Delete(&models.SealedAnswer{}).Error
	})
}
