package store

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/models"
)

// ErrNoPuzzle is an id that no puzzle has.
var ErrNoPuzzle = problem.New(problem.NotFound, "no_such_puzzle")

// puzzleWrites is the topic on which servers take turns at every write to puzzles, so that none can lock them in another order.
const puzzleWrites = "puzzles"

// AddPuzzles stores those of the puzzles that are new, and returns how many they are.
func (s *Store) AddPuzzles(ctx context.Context, puzzles ...models.Puzzle) (added int, err error) {
	const toAStatement = 100
	err = s.writer.do(ctx, "", func(tx *batch) error {
		added = 0
		if err := tx.takeTurns(puzzleWrites); err != nil {
			return err
		}
		for some := range slices.Chunk(puzzles, toAStatement) {
			created := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(slices.Clone(some))
			if added += int(created.RowsAffected); created.Error != nil {
				return created.Error
			}
		}
		return nil
	})
	return added, err
}

// Puzzle returns a puzzle, or [ErrNoPuzzle].
func (s *Store) Puzzle(ctx context.Context, id string) (*models.Puzzle, error) {
	var puzzle models.Puzzle
	err := s.query(ctx, func(db *gorm.DB) error { return db.Where("id = ?", id).Find(&puzzle).Error })
	if err != nil || puzzle.ID == "" {
		return nil, cmp.Or[error](err, ErrNoPuzzle)
	}
	return &puzzle, nil
}

// PuzzleFilter chooses puzzles. An empty text leaves none out.
type PuzzleFilter struct {
	Rules, Theme string
	UntriedBy    string // a player's id
	Rating       float64
}

// NearestPuzzles returns up to limit puzzles, those nearest to the filter's rating. It walks their index both ways from there.
func (s *Store) NearestPuzzles(ctx context.Context, filter PuzzleFilter, limit int) ([]models.Puzzle, error) {
	var harder, easier []models.Puzzle
	err := s.read(ctx, func(tx *gorm.DB) error {
		return cmp.Or(
			filter.query(tx).Where("rating >= ?", filter.Rating).Order("rating").Limit(limit).Find(&harder).Error,
			filter.query(tx).Where("rating < ?", filter.Rating).Order("rating DESC").Limit(limit).Find(&easier).Error,
		)
	})
	puzzles := append(harder, easier...)
	slices.SortFunc(puzzles, func(a, b models.Puzzle) int {
		return cmp.Compare(math.Abs(a.Rating-filter.Rating), math.Abs(b.Rating-filter.Rating))
	})
	return puzzles[:min(limit, len(puzzles))], err
}

func (f PuzzleFilter) query(tx *gorm.DB) *gorm.DB {
	query := tx.Where("NOT EXISTS (SELECT 1 FROM puzzle_attempts WHERE player_id = ? AND puzzle_id = puzzles.id)", f.UntriedBy)
	if f.Rules != "" {
		query = query.Where("rules = ?", f.Rules)
	}
	if f.Theme != "" {
		query = query.Where("' ' || themes || ' ' LIKE ?", "% "+f.Theme+" %")
	}
	return query
}
