package archive

import (
	"context"
	"errors"
	"time"

	"github.com/doudizhu/doudizhu/internal/platform/idempotency"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

// Imported is the game that a record became.
type Imported struct {
	ID string
	// New is false if the record was in the collection already.
	New bool
}

// Import stores a verified record under an id of its own, unless it was imported
// into the collection before. collection may be "".
func (a *Archive) Import(ctx context.Context, record *replay.Record, collection string, key *idempotency.Key) (*Imported, error) {
	now := a.Clock.Now()
	return idempotency.Once(ctx, a.Store, key, now, func() (*Imported, error) {
		rows, err := importedRows(*record, collection, now)
		if err != nil {
			return nil, err
		}
		imported, change := &Imported{ID: rows.Game.ID, New: true}, rows.AsNew()
		change.Answer = key.Seal(imported, now)
		if err := a.Store.Commit(ctx, change); !errors.Is(err, store.ErrConflict) {
			return imported, err
		}

		id, err := a.Store.ImportedAs(ctx, rows.Game.ImportHash.V)
		if err != nil {
			return nil, err
		}
		if id == "" {
			return nil, store.ErrConflict // it was the key that was taken
		}
		imported = &Imported{ID: id}
		if key != nil {
			err = a.Store.SaveAnswer(ctx, *key.Seal(imported, now))
		}
		return imported, err
	})
}

// importedRows returns the rows of a record that came from elsewhere: an id of
// its own, unlisted but for the collection, which may be "". Their import hash is
// the same whenever the same game is brought into the same collection.
func importedRows(record replay.Record, collection string, now time.Time) (*store.Rows, error) {
	record.ID, record.Source, record.ForkedFrom, record.Listing = "", replay.SourceImport, nil, nil
	if collection != "" {
		record.Listing = &replay.Listing{CollectionHash: store.Hash(collection)}
	}
	importHash := store.Hash(store.JSON(record))

	record.ID = store.NewID()
	if record.FinishedAt.IsZero() {
		record.FinishedAt = now
	}
	if record.CreatedAt.IsZero() {
		record.CreatedAt = record.FinishedAt
	}
	rows, err := store.RowsOf(&record)
	if err != nil {
		return nil, err
	}
	rows.Game.ImportHash = store.Some(importHash)
	return rows, nil
}
