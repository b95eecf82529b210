package store

import (
	"context"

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

// ImportedAs returns the id of the game with an import hash, or "" if there is none.
func (s *Store) ImportedAs(ctx context.Context, importHash string) (string, error) {
	var id string
	err := s.reads.WithContext(ctx).Model(&models.Game{}).Where("import_hash = ?", importHash).Select("id").Scan(&id).Error
	return id, unavailable(err)
}
