package store

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/models"
)

// A player's oldest session gives way to a new one past maxSessions. Long-lived tokens are counted apart, and never give way.
const maxSessions, maxLongLived = 50, 20

const unexpired = "(expires_at IS NULL OR expires_at > ?)"

// SignedIn is a session that holds, and its player.
type SignedIn struct {
	models.Player
	SessionID string
	UsedAt    int64
}

// SignedIn returns nil for a token that is unknown or has ended.
func (s *Store) SignedIn(ctx context.Context, token string, now time.Time) (*SignedIn, error) {
	var found SignedIn
	err := s.query(ctx, func(db *gorm.DB) error {
		return db.Raw(`SELECT players.*, sessions.id AS session_id, used_at FROM sessions JOIN players ON players.id = player_id
			WHERE token_hash = ? AND `+unexpired, Hash(token), now.UnixMicro()).Scan(&found).Error
	})
	if err != nil || found.ID == "" {
		return nil, err
	}
	return &found, nil
}

// Sessions returns a player's sessions, newest first.
func (s *Store) Sessions(ctx context.Context, playerID string, now time.Time) (sessions []models.Session, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Where("player_id = ? AND "+unexpired, playerID, now.UnixMicro()).Order("created_at DESC, id").Find(&sessions).Error
	})
	return sessions, err
}

// CreateSession fails with [ErrConflict] if the player has changed since they were read, so that
// no session outlives the password that it was opened with. answer may be nil.
func (s *Store) CreateSession(ctx context.Context, player models.Player, session models.Session, answer *models.SealedAnswer) error {
	return s.writer.submit(ctx, &write{contested: player.ID, run: func(tx *batch) error {
		if err := tx.holdPlayer(&player); err != nil {
			return err
		}
		if err := tx.makeRoomFor(&session); err != nil {
			return err
		}
		return tx.saveSession(session, answer)
	}})
}

func (tx *batch) makeRoomFor(session *models.Session) error {
	if session.ExpiresAt.Valid {
		const own = "player_id = ? AND expires_at IS NOT NULL"
		kept := tx.Model(&models.Session{}).Select("id").Where(own, session.PlayerID).Order("used_at DESC, id").Limit(maxSessions - 1)
		return tx.Where(own+" AND id NOT IN (?)", session.PlayerID, kept).Delete(&models.Session{}).Error
	}
	var held int64
	err := tx.Model(&models.Session{}).Where("player_id = ? AND expires_at IS NULL", session.PlayerID).Count(&held).Error
	if err == nil && held >= maxLongLived {
		return problem.New(problem.BadRequest, "too_many_tokens", "most", maxLongLived)
	}
	return err
}

func (tx *batch) saveSession(session models.Session, answer *models.SealedAnswer) error {
	if err := tx.Create(&session).Error; err != nil || answer == nil {
		return err
	}
	return tx.saveAnswer(*answer)
}

// RenewSession notes that a token was used, and puts its end off unless it has none.
func (s *Store) RenewSession(ctx context.Context, token string, now, until time.Time) error {
	return s.writer.do(ctx, "", func(tx *batch) error {
		return tx.Exec("UPDATE sessions SET used_at = ?, expires_at = CASE WHEN expires_at IS NOT NULL THEN CAST(? AS BIGINT) END WHERE token_hash = ?",
			now.UnixMicro(), until.UnixMicro(), Hash(token)).Error
	})
}

// EndSession deletes one of a player's sessions.
func (s *Store) EndSession(ctx context.Context, playerID, id string) error {
	var ended int64
	err := s.writer.submit(ctx, &write{contested: playerID, run: func(tx *batch) error {
		deleted := tx.Where("player_id = ? AND id = ?", playerID, id).Delete(&models.Session{})
		ended = deleted.RowsAffected
		return deleted.Error
	}})
	if ended == 0 {
		return cmp.Or[error](err, ErrNoSession)
	}
	return err
}

// ErrNoSession is an id that none of the caller's sessions has.
var ErrNoSession = problem.New(problem.NotFound, "no_such_session")

// ForgetSessions deletes the sessions that have expired.
func (s *Store) ForgetSessions(ctx context.Context, now time.Time) error {
	return s.writer.do(ctx, "", func(tx *batch) error {
		return tx.Where("expires_at <= ?", now.UnixMicro()).Delete(&models.Session{}).Error
	})
}
