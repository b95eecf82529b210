package store

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/models"
)

// near allows for another processor's rounding, and for the tolerance with which a volatility is found.
func near(a, b float64) bool { return math.Abs(a-b) < 0.001 }

// VerifyRated fails with a [replay.Fault] unless a rated game, whose rows must verify, is in the
// history of each of its players as it was played.
func (s *Store) VerifyRated(ctx context.Context, rows *Rows) error {
	if !changesRatings(&rows.Game) {
		return nil
	}
	var seats []models.Seat // read again, since a player may just have been deleted
	var stored []models.RatingChange
	err := s.read(ctx, func(tx *gorm.DB) error {
		return cmp.Or(tx.Where("game_id = ?", rows.Game.ID).Order("seat").Find(&seats).Error, tx.Where("game_id = ?", rows.Game.ID).Find(&stored).Error)
	})
	if err != nil || len(seats) == 0 {
		return cmp.Or[error](err, ErrNotFound)
	}
	changes, err := unratedChanges(&rows.Game, seats, rows.Totals)
	for _, want := range changes {
		shown := seats[SeatOfPlayer(seats, want.PlayerID)].RatingChange
		if !slices.ContainsFunc(stored, func(got models.RatingChange) bool {
			return got.PlayerID == want.PlayerID && got.Pool == want.Pool && got.FinishedAt == want.FinishedAt && got.Score == want.Score &&
				near(got.Par, want.Par) && near(got.ParDeviation, want.ParDeviation) && near(got.Share, want.Share) && shown == Some(int64(got.Change))
		}) {
			return fault("result", nil, "stored_rating_change")
		}
	}
	return err
}

// VerifyRatings computes a player's ratings again from their history, and says what differs.
func (s *Store) VerifyRatings(ctx context.Context, player *models.Player) error {
	var stored []models.Rating
	var history []models.RatingChange
	err := s.read(ctx, func(tx *gorm.DB) error {
		return cmp.Or(tx.Where("player_id = ?", player.ID).Find(&stored).Error, tx.Where("player_id = ?", player.ID).Order("pool, number").Find(&history).Error)
	})
	if err != nil {
		return err
	}
	computed := map[string]models.Rating{}
	for _, got := range history {
		row, want := computed[got.Pool], got
		addGame(&row, &want)
		if got.Number != want.Number || got.Change != want.Change || !near(got.Rating, want.Rating) || !near(got.Deviation, want.Deviation) {
			return fmt.Errorf("its rating in %s does not follow from its game number %d there", got.Pool, want.Number)
		}
		computed[got.Pool] = row
	}
	for _, got := range stored {
		want := computed[got.Pool]
		if got.Games != want.Games || got.Wins != want.Wins || got.Score != want.Score || got.PlayedAt != want.PlayedAt || got.Bot != player.Bot ||
			!near(got.Rating, want.Rating) || !near(got.Deviation, want.Deviation) || !near(got.Volatility, want.Volatility) {
			return fmt.Errorf("its rating in %s is not what its games give", got.Pool)
		}
		delete(computed, got.Pool)
	}
	for pool := range computed {
		return fmt.Errorf("it has rated games in %s, but no rating", pool)
	}
	return nil
}
