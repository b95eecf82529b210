package store

import (
	"context"
	"database/sql"
	"time"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/models"
)

// Ranked is a rating with its player.
type Ranked struct {
	Player models.Player `gorm:"embedded"`
	Rating models.Rating `gorm:"embedded"`
}

// Rank is where a player stands on a pool's leaderboard. The zero value is above the first.
type Rank struct {
	Rating   float64
	PlayerID string
}

// Leaders returns up to limit of a pool's people, or bots, who come after a rank, best first. It leaves out closed players.
func (s *Store) Leaders(ctx context.Context, pool string, bots bool, after Rank, limit int) (leaders []Ranked, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		query := db.Table("ratings CROSS JOIN players").Select("players.*, rating, deviation, volatility, games, wins, score, played_at").
			Where("pool = ? AND ratings.bot = ? AND id = player_id AND closed_at IS NULL", pool, bots)
		if after != (Rank{}) {
			query = query.Where("(rating, player_id) < (?, ?)", after.Rating, after.PlayerID)
		}
		return query.Order("rating DESC, player_id DESC").Limit(limit).Scan(&leaders).Error
	})
	return leaders, err
}

// CountTallies returns how many games are chosen, counting no further than most.
func (s *Store) CountTallies(ctx context.Context, filter TallyFilter, most int) (count int64, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Table("(?) AS chosen", filter.query(db).Select("finished_at").Limit(most)).Count(&count).Error
	})
	return count, err
}

// EachTallyInOrder is [Store.EachTally] in the order of finishing, which passes over damaged games.
func (s *Store) EachTallyInOrder(ctx context.Context, filter TallyFilter, visit func(rules string, finishedAt time.Time, game *Figures)) error {
	var rules, text string
	var finishedAt int64
	var figures Figures
	inOrder := func(db *gorm.DB) *gorm.DB {
		return filter.query(db).Select("rules, finished_at, figures").Order("finished_at, game_id")
	}
	return s.scan(ctx, inOrder, func(row *sql.Rows) error {
		err := row.Scan(&rules, &finishedAt, &text)
		if err == nil && figures.read(text) {
			visit(rules, Time(finishedAt), &figures)
		}
		return err
	})
}

// PlayersByID returns those of the players that exist.
func (s *Store) PlayersByID(ctx context.Context, ids []string) (map[string]*models.Player, error) {
	const atOnce = 1000
	found := make(map[string]*models.Player, len(ids))
	for ; len(ids) > 0; ids = ids[min(atOnce, len(ids)):] {
		var players []*models.Player
		if err := s.query(ctx, func(db *gorm.DB) error { return db.Where("id IN ?", ids[:min(atOnce, len(ids))]).Find(&players).Error }); err != nil {
			return nil, err
		}
		for _, player := range players {
			found[player.ID] = player
		}
	}
	return found, nil
}
