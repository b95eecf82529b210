package main

import (
	"context"
	"time"

	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

// keepGames stores the games of one deal as public games, all of them or none.
func keepGames(ctx context.Context, db *store.Store, games []arena.Game) error {
	changes := make([]store.Change, len(games))
	for i, game := range games {
		record, err := recordOf(game, time.Now().UTC())
		if err != nil {
			return err
		}
		rows, err := store.RowsOf(record)
		if err != nil {
			return err
		}
		changes[i] = rows.AsNew()
	}
	return db.Commit(ctx, changes...)
}

func recordOf(game arena.Game, now time.Time) (*replay.Record, error) {
	record, err := replay.New(game.Setup, game.Game)
	if err != nil {
		return nil, err
	}
	record.ID, record.CreatedAt, record.FinishedAt = store.NewID(), now, now
	record.Listing = &replay.Listing{Public: true}
	for seat, player := range game.Seats {
		record.Seats[seat].Name, record.Seats[seat].Bot = &player.Name, &player.PlaysAs
	}
	for seq := range record.Moves {
		record.Moves[seq].By, record.Moves[seq].At = new(replay.ByBot), &now
	}
	return record, nil
}
