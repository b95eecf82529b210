package store

import (
	"cmp"
	"context"
	"errors"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/models"
)

// PuzzleStandingOf reads a row of puzzle_ratings. The zero row is a player who has tried none.
func PuzzleStandingOf(row models.PuzzleRating) rating.Standing {
	return rating.Standing{
		Rating: rating.Rating{Value: row.Rating, Deviation: row.Deviation, Volatility: row.Volatility},
		Games:  row.Attempts, Wins: row.Solved, PlayedAt: Time(row.TriedAt),
	}
}

// PuzzleStanding returns a player's puzzle rating, and their first attempt at a puzzle or nil. Either id may be "".
func (s *Store) PuzzleStanding(ctx context.Context, playerID, puzzleID string) (own models.PuzzleRating, first *models.PuzzleAttempt, err error) {
	if playerID == "" {
		return own, nil, nil
	}
	var attempts []models.PuzzleAttempt
	err = s.read(ctx, func(tx *gorm.DB) error {
		if err := tx.Where("player_id = ?", playerID).Find(&own).Error; err != nil || puzzleID == "" {
			return err
		}
		return tx.Where("player_id = ? AND puzzle_id = ?", playerID, puzzleID).Find(&attempts).Error
	})
	if len(attempts) > 0 {
		first = &attempts[0]
	}
	return own, first, err
}

// RateAttempt stores an attempt that has ended, with the new ratings of its player and its puzzle, in one
// transaction. It does nothing, and reports false, if the player has tried that puzzle before or is gone.
func (s *Store) RateAttempt(ctx context.Context, attempt models.PuzzleAttempt) (rated bool, err error) {
	err = s.writer.submit(ctx, &write{contested: attempt.PlayerID, run: func(tx *batch) error {
		if err := tx.takeTurns(puzzleWrites); err != nil {
			return err
		}
		player, err := tx.lockPlayer(attempt.PlayerID)
		if err != nil || player.ID == "" || player.ClosedAt.Valid {
			return cmp.Or(err, errLostRace)
		}
		own, puzzle := models.PuzzleRating{PlayerID: player.ID}, models.Puzzle{ID: attempt.PuzzleID}
		if err := cmp.Or(tx.Find(&own).Error, tx.Take(&puzzle).Error); err != nil {
			return err
		}
		addAttempt(&own, &puzzle, &attempt)
		if first := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&attempt); first.Error != nil || first.RowsAffected == 0 {
			return cmp.Or(first.Error, errLostRace)
		}
		// A program can ask the solver, and its attempts would say nothing of how hard people find a puzzle.
		if err := tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&own).Error; err != nil || player.Bot {
			return err
		}
		return tx.Save(&puzzle).Error
	}})
	if errors.Is(err, ErrConflict) {
		return false, nil
	}
	return err == nil, err
}

// addAttempt counts an attempt as a game between the player and the puzzle, and fills in its change.
func addAttempt(own *models.PuzzleRating, puzzle *models.Puzzle, attempt *models.PuzzleAttempt) {
	standing, triedAt := PuzzleStandingOf(*own), Time(attempt.TriedAt)
	before := standing.At(triedAt)
	standing.Add(rating.Outcome{Par: puzzle.Rating, ParDeviation: puzzle.Deviation, Share: 1, Won: attempt.Solved}, 0, triedAt)
	own.Rating, own.Deviation, own.Volatility = standing.Value, standing.Deviation, standing.Volatility
	own.Attempts, own.Solved, own.TriedAt = standing.Games, standing.Wins, attempt.TriedAt
	attempt.Change = rating.Points(own.Rating) - rating.Points(before.Value)

	// A puzzle does not change while nobody tries it, so idle time leaves its deviation alone.
	next := rating.Rating{Value: puzzle.Rating, Deviation: puzzle.Deviation, Volatility: puzzle.Volatility}.
		After(rating.Outcome{Par: before.Value, ParDeviation: before.Deviation, Share: 1, Won: !attempt.Solved})
	puzzle.Rating, puzzle.Deviation, puzzle.Volatility = next.Value, next.Deviation, next.Volatility
	puzzle.Attempts++
	if attempt.Solved {
		puzzle.Solved++
	}
}

// VerifyPuzzleRating fails unless a player's puzzle rating is the sum of their attempts.
func (s *Store) VerifyPuzzleRating(ctx context.Context, playerID string) error {
	var own models.PuzzleRating
	var sum struct{ Attempts, Solved, Change int }
	err := s.read(ctx, func(tx *gorm.DB) error {
		const sums = `SELECT count(*) AS attempts, count(*) FILTER (WHERE solved) AS solved, coalesce(sum(change), 0) AS change
			FROM puzzle_attempts WHERE player_id = ?`
		return cmp.Or(tx.Where("player_id = ?", playerID).Find(&own).Error, tx.Raw(sums, playerID).Scan(&sum).Error)
	})
	gained := rating.Points(PuzzleStandingOf(own).At(Time(own.TriedAt)).Value) - rating.Points(rating.Initial.Value)
	if err == nil && (own.Attempts != sum.Attempts || own.Solved != sum.Solved || gained != sum.Change) {
		return errors.New("its puzzle rating is not what its attempts give")
	}
	return err
}
