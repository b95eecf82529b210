package store

import (
	"context"
	"iter"
	"time"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/models"
)

// Filter chooses games. With no Collection, it chooses among the public ones.
type Filter struct {
	Collection string // the label itself
	// Unlisted takes in every game, which is for the operator alone.
	Unlisted bool
	// OpenBoards leaves out the games of boards in play, which are never public or in a collection.
	OpenBoards bool
	Phase      engine.Phase
	Rules      string
	Variant
	Player   string
	PlayerID string
	// OtherPlayerID is a second player who sat in the game. It needs PlayerID.
	OtherPlayerID string
	Open          *bool
	// TournamentID takes in all of a tournament's games, listed or not.
	TournamentID string
	// The game was made at or after From, and before Until, where those are not zero.
	From, Until time.Time
}

// Cursor is where a game stands in a list. The zero value is the list's start.
type Cursor struct {
	CreatedAt int64
	ID        string
}

// List returns up to limit games that come after a cursor, newest first, with
// their seats but without moves or totals.
func (s *Store) List(ctx context.Context, filter Filter, after Cursor, limit int) ([]Rows, error) {
	var games []models.Game
	var seats []models.Seat
	err := s.read(ctx, func(tx *gorm.DB) error {
		if err := filter.query(tx, after).Limit(limit).Find(&games).Error; err != nil || len(games) == 0 {
			return err
		}
		ids := make([]string, len(games))
		for i := range games {
			ids[i] = games[i].ID
		}
		return tx.Where("game_id IN ?", ids).Order("game_id, seat").Find(&seats).Error
	})
	if err != nil {
		return nil, err
	}
	seatsOf := make(map[string][]models.Seat, len(games))
	for _, seat := range seats {
		seatsOf[seat.GameID] = append(seatsOf[seat.GameID], seat)
	}
	list := make([]Rows, len(games))
	for i, game := range games {
		list[i] = Rows{Game: game, Seats: seatsOf[game.ID]}
	}
	return list, nil
}

// query walks an index in the list's order. Only for a Variant or a PlayerID does it pass over
// finished games that it does not want. IS TRUE keeps a condition from luring the planner to another index.
func (f Filter) query(tx *gorm.DB, after Cursor) *gorm.DB {
	var query *gorm.DB
	created, id := "created_at", "id"
	switch {
	case f.PlayerID != "":
		query = f.ofPlayer(tx)
		created, id = "game_created_at", "game_id"
	case f.TournamentID != "":
		query = tx.Table("games").Where("tournament_id = ?", f.TournamentID)
	case f.Open != nil && *f.Open:
		query = f.live(tx, engine.PhaseWaiting).Where("open_seats > 0")
	case f.Phase != "" && f.Phase != engine.PhaseFinished:
		query = f.live(tx, f.Phase)
	case f.Player != "":
		// CROSS JOIN makes SQLite begin with the seats. A name at two seats must list its game once.
		query = f.narrow(tx.Table("seats CROSS JOIN games"), "game_").Where("name_key = ? AND id = game_id", NameKey(f.Player)).
			Where(`NOT EXISTS (SELECT 1 FROM seats AS earlier WHERE earlier.game_id = seats.game_id
				AND earlier.seat < seats.seat AND earlier.name_key || '' = seats.name_key)`)
		created, id = "game_created_at", "game_id"
	case f.indexed() != "":
		query = f.narrowUnindexed(tx).Where(f.indexed())
	default:
		query = f.narrow(tx.Table("games"), "")
	}
	query = f.check(query)
	if f.OpenBoards {
		query = query.Where(boardIsOpenSQL)
	}
	if f.Phase != "" {
		query = query.Where("(phase = ?) IS TRUE", string(f.Phase))
	}
	if f.Open != nil && !*f.Open {
		query = query.Where("open_seats = 0")
	}
	if !f.From.IsZero() {
		query = query.Where(created+" >= ?", f.From.UnixMicro())
	}
	if !f.Until.IsZero() && (after == Cursor{} || after.CreatedAt >= f.Until.UnixMicro()) {
		after = Cursor{CreatedAt: f.Until.UnixMicro()} // one upper bound, so that the index is entered there
	}
	if after != (Cursor{}) {
		query = query.Where("("+created+", "+id+") < (?, ?)", after.CreatedAt, after.ID)
	}
	return query.Select("games.*").Order(created + " DESC, " + id + " DESC")
}

// narrow chooses by what never changes in a game. Seats have those columns too, with a prefix.
func (f Filter) narrow(query *gorm.DB, prefix string) *gorm.DB {
	switch {
	case f.Collection != "":
		query = query.Where(prefix+"collection_hash = ?", Hash(f.Collection))
	case !f.Unlisted:
		query = query.Where(prefix + "public")
	}
	if f.Rules != "" {
		query = query.Where(prefix+"rules = ?", f.Rules)
	}
	return query
}

// narrowUnindexed is [Filter.narrow] for an index of games that lacks their rules.
func (f Filter) narrowUnindexed(tx *gorm.DB) *gorm.DB {
	query := Filter{Collection: f.Collection, Unlisted: f.Unlisted}.narrow(tx.Table("games"), "")
	if f.Rules != "" {
		query = query.Where("(rules = ?) IS TRUE", f.Rules)
	}
	return query
}

// ofPlayer walks one player's seats, and checks the other filters on each.
func (f Filter) ofPlayer(tx *gorm.DB) *gorm.DB {
	query := tx.Table("seats CROSS JOIN games").Where("player_id = ? AND id = game_id", f.PlayerID)
	switch {
	case f.Collection != "":
		query = query.Where("(collection_hash = ?) IS TRUE", Hash(f.Collection))
	case !f.Unlisted:
		query = query.Where("public IS TRUE")
	}
	if f.Rules != "" {
		query = query.Where("(rules = ?) IS TRUE", f.Rules)
	}
	if f.Player != "" {
		query = query.Where("? IN (SELECT name_key FROM seats AS named WHERE named.game_id = id)", NameKey(f.Player))
	}
	if f.OtherPlayerID != "" {
		query = query.Where("? IN (SELECT player_id FROM seats AS other WHERE other.game_id = id)", f.OtherPlayerID)
	}
	if f.Open != nil && *f.Open {
		query = query.Where("open_seats > 0")
	}
	return query
}

// live walks the games in one phase, which are few however many have been played.
func (f Filter) live(tx *gorm.DB, phase engine.Phase) *gorm.DB {
	query := f.narrowUnindexed(tx).Where("phase = ?", string(phase))
	if f.Unlisted && f.Collection == "" {
		query = query.Where("phase <> 'finished'") // as the index has it
	}
	if !f.Unlisted {
		query = query.Where("deserted IS FALSE")
	}
	if f.Player != "" {
		query = query.Where("? IN (SELECT name_key FROM seats WHERE game_id = id)", NameKey(f.Player))
	}
	return query
}

// Count returns how many games are stored in a phase, or in all for "".
func (s *Store) Count(ctx context.Context, phase engine.Phase) (count int64, err error) {
	err = s.query(ctx, func(db *gorm.DB) error { return inPhase(db, phase).Count(&count).Error })
	return count, err
}

// IDs yields the id of every game in a phase, or in any for "", oldest first.
// It stops at the first error.
func (s *Store) IDs(ctx context.Context, phase engine.Phase) iter.Seq2[string, error] {
	return s.walk(ctx, Cursor{CreatedAt: -1 << 63}, func(db *gorm.DB, after Cursor) *gorm.DB {
		return inPhase(db, phase).Where("(created_at, id) > (?, ?)", after.CreatedAt, after.ID).Order("created_at, id")
	})
}

// Listed is [Store.IDs] for a whole list, newest first.
func (s *Store) Listed(ctx context.Context, filter Filter) iter.Seq2[string, error] {
	return s.walk(ctx, Cursor{}, filter.query)
}

// walk reads a page at a time, so that no transaction stays open for long.
func (s *Store) walk(ctx context.Context, start Cursor, from func(*gorm.DB, Cursor) *gorm.DB) iter.Seq2[string, error] {
	const pageSize = 500
	return func(yield func(string, error) bool) {
		for after := start; ; {
			var page []Cursor
			if err := s.query(ctx, func(db *gorm.DB) error { return from(db, after).Limit(pageSize).Find(&page).Error }); err != nil {
				yield("", err)
				return
			}
			for _, after = range page {
				if !yield(after.ID, nil) {
					return
				}
			}
			if len(page) < pageSize {
				return
			}
		}
	}
}

func inPhase(db *gorm.DB, phase engine.Phase) *gorm.DB {
	query := db.Model(&models.Game{})
	if phase != "" {
		query = query.Where("phase = ?", string(phase))
	}
	return query
}
