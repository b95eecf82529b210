package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/models"
)

// StandingOf reads a row of ratings. The zero row is a player who has not played.
func StandingOf(row *models.Rating) rating.Standing {
	return rating.Standing{
		Rating: rating.Rating{Value: row.Rating, Deviation: row.Deviation, Volatility: row.Volatility},
		Games:  row.Games, Wins: row.Wins, Score: row.Score, PlayedAt: Time(row.PlayedAt),
	}
}

// Ratings returns a player's rows, one for each pool that they have played in.
func (s *Store) Ratings(ctx context.Context, playerID string) (ratings []models.Rating, err error) {
	err = s.query(ctx, func(db *gorm.DB) error { return db.Where("player_id = ?", playerID).Find(&ratings).Error })
	return ratings, err
}

// RatingChanges returns up to limit of a player's rated games whose number is below one, newest first.
func (s *Store) RatingChanges(ctx context.Context, playerID, pool string, below, limit int) (changes []models.RatingChange, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Where("player_id = ? AND pool = ? AND number < ?", playerID, pool, below).Order("number DESC").Limit(limit).Find(&changes).Error
	})
	return changes, err
}

// IsInRatedGame reports whether a player sits in a rated game that is not over.
func (s *Store) IsInRatedGame(ctx context.Context, playerID string, now time.Time) (playing bool, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		recent := Filter{PlayerID: playerID, Unlisted: true}.ofPlayer(db).Where("game_created_at > ?", now.Add(-longestPoolGame).UnixMicro())
		return db.Raw("SELECT EXISTS (?)", recent.Where("(rated AND finished_at IS NULL) IS TRUE").Select("1")).Scan(&playing).Error
	})
	return playing, err
}

// changesRatings reports whether a game has ended in a way that is rated.
func changesRatings(game *models.Game) bool {
	return game.Rated && game.Reason.V == string(engine.PlayedOut)
}

// unratedChanges returns what a rated game means to each seat that still has a player, without the
// new ratings. It goes by the ratings at the deal, so a player who has since been deleted still counts.
func unratedChanges(game *models.Game, seats []models.Seat, totals []models.SeatTotal) (changes []models.RatingChange, err error) {
	pool, landlord := rating.PoolNamed(game.Pool.V), int(game.Landlord.V)
	if pool == nil {
		return nil, fmt.Errorf("game %s is rated in the unknown pool %q", game.ID, game.Pool.V)
	}
	dealt := make([]rating.Rating, len(seats))
	for i, seat := range seats {
		dealt[i] = rating.Rating{Value: seat.Rating.V, Deviation: seat.Deviation.V}
	}
	for i, outcome := range pool.Outcomes(dealt, landlord, totals[landlord].Won) {
		if seats[i].PlayerID.Valid {
			changes = append(changes, models.RatingChange{
				PlayerID: seats[i].PlayerID.V, Pool: pool.Name, GameID: Some(game.ID), FinishedAt: game.FinishedAt.V,
				Par: outcome.Par, ParDeviation: outcome.ParDeviation, Share: outcome.Share, Score: totals[i].Score,
			})
		}
	}
	// Servers lock players in one order.
	slices.SortFunc(changes, func(a, b models.RatingChange) int { return cmp.Compare(a.PlayerID, b.PlayerID) })
	return changes, nil
}

// addGame moves a rating on by one game, and fills the result into that game's change.
func addGame(row *models.Rating, change *models.RatingChange) {
	standing, finishedAt := StandingOf(row), Time(change.FinishedAt)
	before := standing.At(finishedAt)
	standing.Add(rating.Outcome{Par: change.Par, ParDeviation: change.ParDeviation, Share: change.Share, Won: change.Score > 0}, change.Score, finishedAt)
	row.Rating, row.Deviation, row.Volatility = standing.Value, standing.Deviation, standing.Volatility
	row.Games, row.Wins, row.Score, row.PlayedAt = standing.Games, standing.Wins, standing.Score, change.FinishedAt
	change.Number, change.Rating, change.Deviation = row.Games, row.Rating, row.Deviation
	change.Change = rating.Points(row.Rating) - rating.Points(before.Value) // so that the numbers shown add up
}

// rate changes the ratings of a game's players, in the transaction that ends it.
func (tx *batch) rate(game *models.Game, seats []models.Seat, totals []models.SeatTotal) error {
	changes, err := unratedChanges(game, seats, totals)
	if err != nil {
		return err
	}
	for i := range changes {
		if err := tx.rateSeat(&seats[SeatOfPlayer(seats, changes[i].PlayerID)], &changes[i]); err != nil {
			return err
		}
	}
	return nil
}

func (tx *batch) rateSeat(seat *models.Seat, change *models.RatingChange) error {
	player, err := tx.lockPlayer(change.PlayerID) // another of their games may be ending on another server
	if err != nil || player.ID == "" {
		return err
	}
	row := models.Rating{PlayerID: player.ID, Pool: change.Pool, Bot: player.Bot}
	if err := tx.Find(&row).Error; err != nil {
		return err
	}
	addGame(&row, change)
	seat.RatingChange = Some(int64(change.Change))
	if err := tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&row).Error; err != nil {
		return err
	}
	if err := tx.Create(change).Error; err != nil {
		return err
	}
	return tx.Exec("UPDATE seats SET rating_change = ? WHERE game_id = ? AND seat = ?", change.Change, seat.GameID, seat.Seat).Error
}
