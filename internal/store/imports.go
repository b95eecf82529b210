package store

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/models"
)

// AddGames stores new games in one transaction, in order, and reports which it
// added. It leaves out a game whose id or import hash is taken.
func (s *Store) AddGames(ctx context.Context, games []*Rows) (added []bool, err error) {
	added = make([]bool, len(games))
	return added, s.writer.do(ctx, "", func(tx *batch) error {
		for i, rows := range games {
			err := tx.apply(new(rows.AsNew()))
			if added[i] = err == nil; err != nil && !errors.Is(err, errLostRace) {
				return err
			}
		}
		return nil
	})
}

// ImportedAs returns the id of the game with an import hash, or "" if there is none.
func (s *Store) ImportedAs(ctx context.Context, importHash string) (string, error) {
	var id string
	err := s.query(ctx, func(db *gorm.DB) error {
		return db.Model(&models.Game{}).Where("import_hash = ?", importHash).Select("id").Scan(&id).Error
	})
	return id, err
}

// IDIfFinished returns id if its game is over, and otherwise "".
func (s *Store) IDIfFinished(ctx context.Context, id string) (found string, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return inPhase(db, engine.PhaseFinished).Where("id = ?", id).Select("id").Scan(&found).Error
	})
	return found, err
}
