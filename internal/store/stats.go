package store

import (
	"context"
	"fmt"
	"time"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/models"
)

// TallyFilter chooses finished games. With no Collection, it chooses among the
// public ones. Any other field that is left zero lets every game through.
type TallyFilter struct {
	Collection string // the label itself
	Rules      string
	Sources    []string
	// The game finished at or after From, and before Until.
	From, Until time.Time
}

// EachTally shows visit the figures of every chosen game, in no order, from one
// state of the database. They are overwritten once visit returns.
func (s *Store) EachTally(ctx context.Context, filter TallyFilter, visit func(*Figures)) error {
	err := s.query(ctx, func(db *gorm.DB) error { return scanTallies(filter.query(db), visit) })
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func scanTallies(query *gorm.DB, visit func(*Figures)) error {
	rows, err := query.Select("figures").Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	var text string
	var figures Figures
	for rows.Next() {
		if err := rows.Scan(&text); err != nil {
			return err
		}
		if !figures.read(text) {
			return fmt.Errorf("a row of tallies is damaged: %.200q", text)
		}
		visit(&figures)
	}
	return rows.Err()
}

func (f TallyFilter) query(db *gorm.DB) *gorm.DB {
	query := db.Model(&models.Tally{})
	if f.Collection != "" {
		query = query.Where("collection_hash = ?", Hash(f.Collection))
	} else {
		query = query.Where("public")
	}
	if f.Rules != "" {
		query = query.Where("rules = ?", f.Rules)
	}
	if len(f.Sources) > 0 {
		query = query.Where("source IN ?", f.Sources)
	}
	if !f.From.IsZero() {
		query = query.Where("finished_at >= ?", f.From.UnixMicro())
	}
	if !f.Until.IsZero() {
		query = query.Where("finished_at < ?", f.Until.UnixMicro())
	}
	return query
}

// saveTally follows the change that finishes a game, once its seats are saved.
func (tx *batch) saveTally(change *Change) error {
	game, seats := &change.After, change.Seats
	if !game.Public && !game.CollectionHash.Valid {
		return nil
	}
	if len(seats) != len(change.Totals) {
		seats = nil
		if err := tx.Where("game_id = ?", game.ID).Order("seat").Find(&seats).Error; err != nil {
			return err
		}
	}
	return tx.Create(&models.Tally{
		GameID: game.ID, Public: game.Public, CollectionHash: game.CollectionHash, Rules: game.Rules,
		Source: game.Source, FinishedAt: game.FinishedAt.V, Figures: writeFigures(game, seats, change.Totals),
	}).Error
}
