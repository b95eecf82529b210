package store

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/models"
)

const (
	seeksTopic = "seeks"
	// longestPoolGame outlasts any game with a pool's clock. A matched seek is kept that long.
	longestPoolGame = 24 * time.Hour
)

// ErrNoSeek is an id that is not that of the caller's seek, or no longer.
var ErrNoSeek = problem.New(problem.NotFound, "no_such_seek")

// changeSeeks runs a write while no other server changes a seek.
func (s *Store) changeSeeks(ctx context.Context, run func(tx *batch) error) error {
	return s.writer.submit(ctx, &write{contested: seeksTopic, run: func(tx *batch) error {
		if err := tx.takeTurns(seeksTopic); err != nil {
			return err
		}
		return run(tx)
	}})
}

// PutSeek makes a seek the player's only one. Within one pool it keeps the old one's place in the
// queue. If the old one has seated them at a table where people still count on them, it stays instead.
// seal is told the id of the seek that they then have, and returns the answer to keep, or nil.
// It fails with [ErrConflict] if the player has changed.
func (s *Store) PutSeek(ctx context.Context, player models.Player, seek models.Seek, seal func(id string) *models.SealedAnswer) error {
	return s.changeSeeks(ctx, func(tx *batch) error {
		if err := tx.holdPlayer(&player); err != nil {
			return err
		}
		id, err := tx.replaceSeek(seek)
		if err != nil {
			return err
		}
		if answer := seal(id); answer != nil {
			return tx.saveAnswer(*answer)
		}
		return nil
	})
}

const awaitedSQL = `SELECT EXISTS (SELECT 1 FROM games JOIN seats ON game_id = id
	WHERE id = @game AND finished_at IS NULL AND player_id = @player AND NOT auto_play
	AND EXISTS (SELECT 1 FROM seats AS other WHERE other.game_id = @game AND other.player_id <> @player))`

func (tx *batch) replaceSeek(seek models.Seek) (id string, err error) {
	var old models.Seek
	if err := tx.Where("player_id = ?", seek.PlayerID).Find(&old).Error; err != nil {
		return "", err
	}
	switch {
	case old.Pool != seek.Pool:
	case old.GameID.Valid:
		var awaited bool
		if err := tx.Raw(awaitedSQL, map[string]any{"game": old.GameID.V, "player": old.PlayerID}).Scan(&awaited).Error; err != nil || awaited {
			return old.ID, err
		}
	case old.LapsesAt > seek.CreatedAt:
		seek.CreatedAt = old.CreatedAt
	}
	if old.ID != "" {
		if err := tx.Delete(&old).Error; err != nil {
			return "", err
		}
	}
	return seek.ID, tx.Create(&seek).Error
}

// Seek returns a player's seek and how many wait in its queue, or [ErrNoSeek].
func (s *Store) Seek(ctx context.Context, playerID, id string, now time.Time) (seek *models.Seek, waiting int, err error) {
	var found struct {
		models.Seek
		Waiting int
	}
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Raw(`SELECT own.*, (SELECT count(*) FROM seeks WHERE game_id IS NULL AND pool = own.pool AND bot = own.bot AND lapses_at > ?) AS waiting
			FROM seeks AS own WHERE id = ? AND player_id = ? AND lapses_at > ?`, now.UnixMicro(), id, playerID, now.UnixMicro()).Scan(&found).Error
	})
	if err != nil || found.ID == "" {
		return nil, 0, cmp.Or[error](err, ErrNoSeek)
	}
	return &found.Seek, found.Waiting, nil
}

// RenewSeek puts off the time at which a waiting seek lapses.
func (s *Store) RenewSeek(ctx context.Context, id string, until time.Time) error {
	return s.changeSeeks(ctx, func(tx *batch) error {
		return tx.Model(&models.Seek{}).Where("id = ? AND lapses_at < ?", id, until.UnixMicro()).Update("lapses_at", until.UnixMicro()).Error
	})
}

// DeleteSeek deletes a player's seek unless it is matched, and returns it as it was, or [ErrNoSeek].
func (s *Store) DeleteSeek(ctx context.Context, playerID, id string, now time.Time) (*models.Seek, error) {
	var seek models.Seek
	err := s.changeSeeks(ctx, func(tx *batch) error {
		seek = models.Seek{}
		err := tx.Where("id = ? AND player_id = ? AND lapses_at > ?", id, playerID, now.UnixMicro()).Find(&seek).Error
		if err != nil || seek.ID == "" || seek.GameID.Valid {
			return err
		}
		return tx.Delete(&seek).Error
	})
	if err != nil || seek.ID == "" {
		return nil, cmp.Or[error](err, ErrNoSeek)
	}
	return &seek, nil
}

// ForgetSeeks deletes the seeks that have lapsed.
func (s *Store) ForgetSeeks(ctx context.Context, now time.Time) error {
	return s.changeSeeks(ctx, func(tx *batch) error { return tx.Where("lapses_at <= ?", now.UnixMicro()).Delete(&models.Seek{}).Error })
}

// Seeker is a waiting seek, with its player and their rating in its pool.
type Seeker struct {
	Seek   models.Seek `gorm:"embedded;embeddedPrefix:seek_"`
	Ranked `gorm:"embedded"`
}

const seekersSQL = `SELECT seeks.id AS seek_id, seeks.pool AS seek_pool, address_hash AS seek_address_hash,
		seeks.created_at AS seek_created_at, bots_at AS seek_bots_at, players.*, rating, deviation, volatility, games, played_at
	FROM seeks JOIN players ON players.id = seeks.player_id
	LEFT JOIN ratings ON ratings.player_id = seeks.player_id AND ratings.pool = seeks.pool
	WHERE game_id IS NULL AND lapses_at > ? ORDER BY seeks.created_at, seeks.id LIMIT ?`

// Seekers returns up to limit of those who wait, the longest waiting first.
func (s *Store) Seekers(ctx context.Context, now time.Time, limit int) (seekers []Seeker, err error) {
	err = s.query(ctx, func(db *gorm.DB) error { return db.Raw(seekersSQL, now.UnixMicro(), limit).Scan(&seekers).Error })
	return seekers, err
}

// seatSeekers stores a new game, if every one of its seeks still waits.
func (tx *batch) seatSeekers(game *models.Game, seekIDs []string) error {
	if err := tx.takeTurns(seeksTopic); err != nil {
		return err
	}
	waiting := func() *gorm.DB {
		return tx.Model(&models.Seek{}).Where("id IN ? AND (game_id IS NULL) IS TRUE AND lapses_at > ?", seekIDs, game.CreatedAt)
	}
	// Looking first lets the loser of a race go without undoing its whole batch.
	var count int64
	if err := waiting().Count(&count).Error; err != nil || count != int64(len(seekIDs)) {
		return cmp.Or(err, errLostRace)
	}
	if err := tx.saveGame(nil, game); err != nil {
		return err
	}
	taken := waiting().Updates(map[string]any{"game_id": game.ID, "address_hash": nil, "lapses_at": game.CreatedAt + longestPoolGame.Microseconds()})
	if taken.Error == nil && taken.RowsAffected != count {
		return ErrConflict // a player was closed meanwhile
	}
	return taken.Error
}
