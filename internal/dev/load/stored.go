package load

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

const gamesPerTransaction = 2000

// storeGames adds finished games to a database through the store, which is quicker than
// playing them, and returns their ids.
func (r *run) storeGames(ctx context.Context, db string, games int) (ids []string, err error) {
	opened, err := store.Open(ctx, db)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	for len(ids) < games {
		batch := make([]*store.Rows, min(gamesPerTransaction, games-len(ids)))
		for i := range batch {
			if batch[i], err = r.scripts[len(ids)%len(r.scripts)].rows(); err != nil {
				return nil, err
			}
			ids = append(ids, batch[i].Game.ID)
		}
		if _, err := opened.AddGames(ctx, batch); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

// rows returns what playing the script under a new id would have stored.
func (s *Script) rows() (*store.Rows, error) {
	rows, err := arena.PublicRows(*s.Record, replay.ByPlayer)
	if err != nil {
		return nil, err
	}
	for seat := range rows.Seats {
		rows.Seats[seat].TokenHash = store.Some(store.Hash(rand.Text()))
	}
	return rows, nil
}
