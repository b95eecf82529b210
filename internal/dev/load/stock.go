package load

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

const gamesPerTransaction = 2000

// stock adds finished games to a database through the store, which is quicker than
// playing them, and returns their ids.
func (r *run) stock(ctx context.Context, db string, games int) (ids []string, err error) {
	stocked, err := store.Open(ctx, db)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, stocked.Close()) }()
	for len(ids) < games {
		batch := make([]*store.Rows, min(gamesPerTransaction, games-len(ids)))
		for i := range batch {
			if batch[i], err = r.scripts[len(ids)%len(r.scripts)].rows(time.Now().UTC()); err != nil {
				return nil, err
			}
			ids = append(ids, batch[i].Game.ID)
		}
		if _, err := stocked.AddGames(ctx, batch); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

// rows returns what playing the script under a new id would have stored.
func (s *Script) rows(now time.Time) (*store.Rows, error) {
	record, by := *s.Record, replay.ByPlayer
	record.ID, record.CreatedAt, record.FinishedAt, record.Moves = store.NewID(), now, now, slices.Clone(record.Moves)
	for seq := range record.Moves {
		record.Moves[seq].By, record.Moves[seq].At = &by, &now
	}
	rows, err := store.RowsOf(&record)
	if err != nil {
		return nil, err
	}
	for seat := range rows.Seats {
		rows.Seats[seat].TokenHash = store.Some(store.Hash(rand.Text()))
	}
	return rows, nil
}

// copyFile flushes the copy, so that writing it back does not slow what is timed next.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close())
}
