package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/models"
)

// TallyFilter chooses finished games. With no Collection, it chooses among the
// public ones. Any other field that is left zero lets every game through.
type TallyFilter struct {
	Collection string // the label itself
	Rules      string
	Variant
	Sources  []string
	NameKey  string // of one of its seats
	PlayerID string // of one of its seats
	// Unlisted takes in every game of PlayerID, which is for that player alone.
	Unlisted bool
	// The game finished at or after From, and before Until.
	From, Until time.Time
}

// EachTally shows visit the figures of every chosen game, in no order, from one
// state of the database. They are overwritten once visit returns. For a game
// whose figures cannot be read, it shows nil.
func (s *Store) EachTally(ctx context.Context, filter TallyFilter, visit func(*Figures)) error {
	var text string
	var figures Figures
	return s.scan(ctx, filter.query, func(row *sql.Rows) error {
		if err := row.Scan(&text); err != nil {
			return err
		}
		if figures.read(text) {
			visit(&figures)
		} else {
			visit(nil)
		}
		return nil
	})
}

// scan is query for one that may take long.
func (s *Store) scan(ctx context.Context, query func(*gorm.DB) *gorm.DB, each func(*sql.Rows) error) error {
	err := s.db.Scan(ctx, query, each)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return unavailable(err)
}

func (f TallyFilter) query(db *gorm.DB) *gorm.DB {
	query := db.Model(&models.Tally{}).Select("figures")
	if seats := f.seats(db); seats != nil {
		among := "game_id IN (?)"
		if db.Name() == "postgres" {
			among = "game_id = ANY (ARRAY(?))" // for IN it would read every tally, if the name is common anywhere
		}
		query = query.Where(among, seats.Select("game_id"))
	} else {
		query = Filter{Collection: f.Collection}.narrow(query, "").Where("rules IN ?", f.everyRules())
	}
	if query = f.search(query); len(f.Sources) > 0 {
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

// seats returns nil unless the games are found by one of their seats.
func (f TallyFilter) seats(db *gorm.DB) *gorm.DB {
	list := Filter{Collection: f.Collection, Rules: f.Rules}
	switch {
	case f.PlayerID != "":
		list.PlayerID, list.Player, list.Unlisted = f.PlayerID, f.NameKey, f.Unlisted
		return list.ofPlayer(db)
	case f.NameKey != "":
		return list.narrow(db.Table("seats"), "game_").Where("name_key = ?", f.NameKey)
	}
	return nil
}

// everyRules names them even for no filter, so that the index can go on to its later columns.
func (f TallyFilter) everyRules() (names []string) {
	if f.Rules != "" {
		return []string{f.Rules}
	}
	for _, rules := range engine.Games() {
		names = append(names, rules.Name())
	}
	return names
}

// TallyOf returns the row of a finished game that is listed somewhere or was some player's, or no row.
func TallyOf(game *models.Game, seats []models.Seat, totals []models.SeatTotal) []models.Tally {
	if len(totals) == 0 || !game.Public && !game.CollectionHash.Valid && !slices.ContainsFunc(seats, wasAPlayers) {
		return nil
	}
	return []models.Tally{{
		GameID: game.ID, Public: game.Public, CollectionHash: game.CollectionHash, Rules: game.Rules, Wild: game.Wild, Clumped: game.Clumped,
		Source: game.Source, FinishedAt: game.FinishedAt.V, Figures: writeFigures(game, seats, totals),
	}}
}

func wasAPlayers(seat models.Seat) bool { return seat.PlayerID.Valid || seat.PlayerDeleted }

// VerifyTally fails with a [replay.Fault] unless statistics count a finished game
// as its rows, which must verify, have it.
func (s *Store) VerifyTally(ctx context.Context, rows *Rows) error {
	if !rows.Game.FinishedAt.Valid {
		return nil
	}
	var stored []models.Tally
	err := s.query(ctx, func(db *gorm.DB) error { return db.Where("game_id = ?", rows.Game.ID).Find(&stored).Error })
	if err == nil && !slices.Equal(stored, TallyOf(&rows.Game, rows.Seats, rows.Totals)) {
		return fault("result", nil, "stored_tally")
	}
	return err
}
