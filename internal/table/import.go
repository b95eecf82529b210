package table

import (
	"context"
	"errors"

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
func (s *Service) Import(ctx context.Context, record *replay.Record, collection string, key *Key) (*Imported, error) {
	return once(ctx, s, key, func() (*Imported, error) {
		now := s.now()
		rows, err := store.ImportedRows(*record, collection, now)
		if err != nil {
			return nil, err
		}
		imported, change := &Imported{ID: rows.Game.ID, New: true}, rows.AsNew()
		change.Answer = key.seal(imported, now)
		if err := s.config.Store.Commit(ctx, change); !errors.Is(err, store.ErrConflict) {
			return imported, err
		}

		id, err := s.config.Store.ImportedAs(ctx, rows.Game.ImportHash.V)
		if err != nil {
			return nil, err
		}
		if id == "" {
			return nil, store.ErrConflict // it was the key that was taken
		}
		imported = &Imported{ID: id}
		if key != nil {
			err = s.config.Store.SaveAnswer(ctx, *key.seal(imported, now))
		}
		return imported, err
	})
}
