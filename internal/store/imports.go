package store

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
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

// ImportedRows returns the rows of a record that came from elsewhere: an id of
// its own, unlisted but for the collection, which may be "". Their import hash is
// the same whenever the same game is brought into the same collection.
func ImportedRows(record replay.Record, collection string, now time.Time) (*Rows, error) {
	record.ID, record.Source, record.ForkedFrom, record.Listing = "", replay.SourceImport, nil, nil
	if collection != "" {
		record.Listing = &replay.Listing{CollectionHash: Hash(collection)}
	}
	importHash := Hash(JSON(record))

	record.ID = NewID()
	if record.FinishedAt.IsZero() {
		record.FinishedAt = now
	}
	if record.CreatedAt.IsZero() {
		record.CreatedAt = record.FinishedAt
	}
	rows, err := RowsOf(&record)
	if err != nil {
		return nil, err
	}
	rows.Game.ImportHash = Some(importHash)
	return rows, nil
}

// ImportedAs returns the id of the game with an import hash, or "" if there is none.
func (s *Store) ImportedAs(ctx context.Context, importHash string) (string, error) {
	var id string
	err := s.query(ctx, func(db *gorm.DB) error {
		return db.Model(&models.Game{}).Where("import_hash = ?", importHash).Select("id").Scan(&id).Error
	})
	return id, err
}
