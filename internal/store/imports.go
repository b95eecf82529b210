package store

import (
	"context"
	"time"

	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// SaveRecord stores a finished game under its record's id and listing. It fails
// with [ErrConflict] if that id is taken. Calls made at once share a transaction.
func (s *Store) SaveRecord(ctx context.Context, record *replay.Record) error {
	rows, err := RowsOf(record)
	if err != nil {
		return err
	}
	return s.Commit(ctx, rows.AsNew())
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
	err := s.reads.WithContext(ctx).Model(&models.Game{}).Where("import_hash = ?", importHash).Select("id").Scan(&id).Error
	return id, unavailable(err)
}
