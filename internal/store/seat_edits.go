package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/doudizhu/doudizhu/models"
)

// EditSeats lets edit change a game's seats from outside its table, and keeps the game's
// tally in step. A live game becomes due, so that its table learns of the change at the next sweep.
// edit is called again if the game changes meanwhile. A game that does not exist is no error.
func (s *Store) EditSeats(ctx context.Context, id string, now time.Time, edit func(game *models.Game, seats []models.Seat)) error {
	for {
		var rows Rows
		if err := s.read(ctx, func(tx *gorm.DB) error { return rows.loadWithoutMoves(tx, id) }); errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		change := Change{Before: &rows.Game, After: rows.Game, Seats: slices.Clone(rows.Seats)}
		if edit(&rows.Game, change.Seats); slices.Equal(change.Seats, rows.Seats) {
			return nil
		}
		if change.After.Version++; change.After.DueAt.Valid {
			change.After.DueAt.V = now.UnixMicro()
			for _, seat := range change.Seats {
				if seat.PlayerID.Valid {
					change.Concerned = append(change.Concerned, seat.PlayerID.V)
				}
			}
		}
		err := s.writer.submit(ctx, &write{contested: id, run: func(tx *batch) error {
			if err := tx.apply(&change); err != nil {
				return err
			}
			return tx.replaceTally(&rows.Game, change.Seats, rows.Totals)
		}})
		if !errors.Is(err, ErrConflict) {
			return err
		}
	}
}

func (tx *batch) replaceTally(game *models.Game, seats []models.Seat, totals []models.SeatTotal) error {
	return createAll(tx.DB, TallyOf(game, seats, totals), clause.OnConflict{UpdateAll: true})
}
