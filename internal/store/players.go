package store

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/models"
)

var (
	// ErrNoPlayer is an id or a name that no player has.
	ErrNoPlayer = problem.New(problem.NotFound, "no_such_player")
	// ErrNameTaken is the name of another player's account.
	ErrNameTaken = problem.New(problem.NameTaken, "name_taken").At("name")
)

// Player returns a player who has not been deleted, or [ErrNoPlayer].
func (s *Store) Player(ctx context.Context, id string) (*models.Player, error) {
	return s.findPlayer(ctx, "id = ? AND (closed_at IS NULL OR drop_at IS NULL)", id)
}

// Account returns the account whose name has a key, or [ErrNoPlayer].
func (s *Store) Account(ctx context.Context, nameKey string) (*models.Player, error) {
	return s.findPlayer(ctx, "name_key = ?", nameKey)
}

func (s *Store) findPlayer(ctx context.Context, condition, value string) (*models.Player, error) {
	var player models.Player
	err := s.query(ctx, func(db *gorm.DB) error { return db.Where(condition, value).Find(&player).Error })
	if err != nil || player.ID == "" {
		return nil, cmp.Or[error](err, ErrNoPlayer)
	}
	return &player, nil
}

// Players returns up to limit players whose ids come after one, in order.
func (s *Store) Players(ctx context.Context, afterID string, limit int) (players []models.Player, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Where("id > ?", afterID).Order("id").Limit(limit).Find(&players).Error
	})
	return players, err
}

// CreatePlayer stores a new player with their first session. answer may be nil. It fails with [ErrNameTaken].
func (s *Store) CreatePlayer(ctx context.Context, player models.Player, session models.Session, answer *models.SealedAnswer) error {
	return s.writer.submit(ctx, &write{contested: player.ID, run: func(tx *batch) error {
		if err := tx.reserveName(&player); err != nil {
			return err
		}
		if err := tx.Create(&player).Error; err != nil {
			return err
		}
		return tx.saveSession(session, answer)
	}})
}

// ChangePlayer replaces a player's row. If that changes an account's password or closes the player,
// every session but keptSessionID ends. It fails with [ErrNameTaken], or with [ErrConflict] if
// the row is no longer as before.
func (s *Store) ChangePlayer(ctx context.Context, before, after models.Player, keptSessionID string) error {
	return s.writer.submit(ctx, &write{contested: before.ID, run: func(tx *batch) error {
		if err := tx.holdPlayer(&before); err != nil {
			return err
		}
		if err := tx.reserveName(&after); err != nil {
			return err
		}
		if err := tx.Save(&after).Error; err != nil {
			return err
		}
		if after.ClosedAt.Valid {
			if err := tx.Where("player_id = ?", before.ID).Delete(&models.Seek{}).Error; err != nil {
				return err
			}
		}
		if !after.ClosedAt.Valid && (before.IsGuest() || before.PasswordHash == after.PasswordHash) {
			return nil
		}
		return tx.Where("player_id = ? AND id <> ?", before.ID, keptSessionID).Delete(&models.Session{}).Error
	}})
}

// holdPlayer locks a player's row, which must be as the caller read it.
func (tx *batch) holdPlayer(read *models.Player) error {
	stored, err := tx.lockPlayer(read.ID)
	if err == nil && stored != *read {
		return errLostRace
	}
	return err
}

// lockPlayer returns the zero row for a player who does not exist.
func (tx *batch) lockPlayer(id string) (stored models.Player, err error) {
	err = tx.Raw("UPDATE players SET bot = bot WHERE id = ? RETURNING *", id).Scan(&stored).Error
	return stored, err
}

func (tx *batch) reserveName(player *models.Player) error {
	if player.IsGuest() {
		return nil
	}
	if err := tx.takeTurns("names"); err != nil {
		return err
	}
	var others int64
	err := tx.Model(&models.Player{}).Where("name_key = ? AND id <> ?", player.NameKey, player.ID).Count(&others).Error
	if err == nil && others > 0 {
		return ErrNameTaken
	}
	return err
}

// DropIdleGuests deletes some of the guests whose time has come without a game or a puzzle, and keeps
// for good those who have played. It reports whether there may be more.
func (s *Store) DropIdleGuests(ctx context.Context, now time.Time) (more bool, err error) {
	const atOnce = 500
	var ids []string
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Model(&models.Player{}).Where("drop_at <= ? AND closed_at IS NULL", now.UnixMicro()).Limit(atOnce).Pluck("id", &ids).Error
	})
	if err != nil || len(ids) == 0 {
		return false, err
	}
	return len(ids) == atOnce, s.writer.do(ctx, "", func(tx *batch) error {
		const stillDue = "id IN ? AND drop_at IS NOT NULL AND closed_at IS NULL"
		const idle = ` AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)
			AND NOT EXISTS (SELECT 1 FROM entrants WHERE player_id = players.id)
			AND NOT EXISTS (SELECT 1 FROM puzzle_ratings WHERE player_id = players.id)
			AND NOT EXISTS (SELECT 1 FROM tournaments WHERE organiser_id = players.id)`
		if err := tx.Exec("DELETE FROM players WHERE "+stillDue+idle, ids).Error; err != nil {
			return err
		}
		return tx.Exec("UPDATE players SET drop_at = NULL WHERE "+stillDue, ids).Error
	})
}

// HalfDeleted returns the players whose deletion has begun and not ended.
func (s *Store) HalfDeleted(ctx context.Context, now time.Time) (ids []string, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Model(&models.Player{}).Where("drop_at <= ? AND closed_at IS NOT NULL", now.UnixMicro()).Pluck("id", &ids).Error
	})
	return ids, err
}

// DeletePlayer removes a player's row, and every row that is theirs alone. It fails with [ErrConflict] while a seat is theirs.
func (s *Store) DeletePlayer(ctx context.Context, id string) error {
	return s.writer.submit(ctx, &write{contested: id, run: func(tx *batch) error {
		if tx.remote { // waits for any server that is seating them
			if err := tx.Exec("SELECT 1 FROM players WHERE id = ? FOR UPDATE", id).Error; err != nil {
				return err
			}
		}
		var seated bool
		if err := tx.Raw("SELECT EXISTS (SELECT 1 FROM seats WHERE player_id = ?)", id).Scan(&seated).Error; err != nil || seated {
			return cmp.Or(err, errLostRace)
		}
		return tx.Delete(&models.Player{ID: id}).Error
	}})
}
