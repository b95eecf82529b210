package arena

import (
	"context"
	"slices"
	"time"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

// Keep stores the games of one deal as public games, all of them or none.
func Keep(ctx context.Context, db *store.Store, games []Game) error {
	changes := make([]store.Change, len(games))
	for i, game := range games {
		record, err := replay.New(game.Setup, game.Game)
		if err != nil {
			return err
		}
		for seat, player := range game.Seats {
			record.Seats[seat].Name = &player.Name
			if player.Program == nil {
				record.Seats[seat].Bot = &player.PlaysAs
			}
		}
		rows, err := PublicRows(*record, replay.ByBot)
		if err != nil {
			return err
		}
		changes[i] = rows.AsNew()
	}
	return db.Commit(ctx, changes...)
}

// PublicRows returns what a server would store had the record been played there just
// now, as a public game with a new id.
func PublicRows(record replay.Record, by replay.By) (*store.Rows, error) {
	now := time.Now().UTC()
	record.ID, record.CreatedAt, record.FinishedAt = store.NewID(), now, now
	record.Listing, record.Moves = &replay.Listing{Public: true}, slices.Clone(record.Moves)
	for seq := range record.Moves {
		record.Moves[seq].By, record.Moves[seq].At = &by, &now
	}
	return store.RowsOf(&record)
}
