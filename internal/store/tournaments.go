package store

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/models"
)

// ErrNoTournament is an id that no tournament has.
var ErrNoTournament = problem.New(problem.NotFound, "no_such_tournament")

// DueTournaments is the reader whose [Inbox] hears of every tournament that needs a server.
const DueTournaments = "tournaments"

// Tournament returns a tournament, or [ErrNoTournament].
func (s *Store) Tournament(ctx context.Context, id string) (*models.Tournament, error) {
	return s.findTournament(ctx, "id = ?", id)
}

// DailyTournament returns the server's own tournament of a day, or [ErrNoTournament].
func (s *Store) DailyTournament(ctx context.Context, day, rules string) (*models.Tournament, error) {
	return s.findTournament(ctx, "day = ? AND rules = ?", day, rules)
}

// TournamentOfToken returns the tournament that has an organiser's token, or [ErrNoTournament].
func (s *Store) TournamentOfToken(ctx context.Context, token string) (*models.Tournament, error) {
	return s.findTournament(ctx, "organiser_hash = ?", Hash(token))
}

func (s *Store) findTournament(ctx context.Context, condition string, values ...any) (*models.Tournament, error) {
	var found models.Tournament
	err := s.query(ctx, func(db *gorm.DB) error { return db.Where(condition, values...).Find(&found).Error })
	if err != nil || found.ID == "" {
		return nil, cmp.Or[error](err, ErrNoTournament)
	}
	return &found, nil
}

// TournamentRows is one tournament as it is stored. Its games have only what says how they were dealt, and whether they go on.
type TournamentRows struct {
	Tournament models.Tournament
	Entrants   []models.Entrant
	Games      []models.Game
}

// LoadTournament returns a tournament's rows, from one state of the database.
func (s *Store) LoadTournament(ctx context.Context, id string) (*TournamentRows, error) {
	var rows TournamentRows
	return &rows, s.read(ctx, func(tx *gorm.DB) error {
		return cmp.Or(
			tx.Where("id = ?", id).Find(&rows.Tournament).Error,
			tx.Where("tournament_id = ?", id).Order("number").Find(&rows.Entrants).Error,
			tx.Select("id, rules, seed, public, board, entrants, finished_at").Where("tournament_id = ?", id).Order("created_at, id").Find(&rows.Games).Error,
		)
	})
}

// TournamentFilter chooses tournaments: by default the public ones, without the daily boards.
type TournamentFilter struct {
	// Of chooses those that a caller has entered or organises instead.
	Of *Caller
	// All takes in every one.
	All   bool
	State string
}

// Tournaments returns up to limit tournaments that come after a cursor, newest first.
func (s *Store) Tournaments(ctx context.Context, filter TournamentFilter, after Cursor, limit int) (list []models.Tournament, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		switch own := filter.Of; {
		case own != nil && own.Player != nil:
			db = db.Where(`id IN (SELECT tournament_id FROM entrants WHERE player_id = @player AND NOT removed
				UNION SELECT id FROM tournaments WHERE organiser_id = @player)`, sql.Named("player", own.Player.ID))
		case own != nil:
			db = db.Where("id IN (?, (SELECT tournament_id FROM entrants WHERE id = ?))", own.Organises, own.EntrantID)
		case !filter.All:
			db = db.Where("public AND day IS NULL")
		}
		if filter.State != "" {
			db = db.Where("state = ?", filter.State)
		}
		if after != (Cursor{}) {
			db = db.Where("(created_at, id) < (?, ?)", after.CreatedAt, after.ID)
		}
		return db.Order("created_at DESC, id DESC").Limit(limit).Find(&list).Error
	})
	return list, err
}

// RunningTournamentsOf returns the running tournaments in which a player takes part.
func (s *Store) RunningTournamentsOf(ctx context.Context, playerID string) (list []models.Tournament, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Where("id IN (SELECT tournament_id FROM entrants WHERE player_id = ? AND NOT removed) AND state = ?", playerID, models.Running).Find(&list).Error
	})
	return list, err
}

// TournamentsDue returns the ids of those whose due time has come, the longest due first.
func (s *Store) TournamentsDue(ctx context.Context, now time.Time) (ids []string, err error) {
	err = s.query(ctx, func(db *gorm.DB) error {
		return db.Model(&models.Tournament{}).Where("due_at <= ?", now.UnixMicro()).Order("due_at").Pluck("id", &ids).Error
	})
	return ids, err
}

// PostponeTournament moves a tournament's due time, unless it has changed since it was read.
func (s *Store) PostponeTournament(ctx context.Context, read *models.Tournament, until sql.Null[int64]) error {
	return s.writer.submit(ctx, &write{contested: read.ID, run: func(tx *batch) error {
		return tx.Exec("UPDATE tournaments SET due_at = ? WHERE id = ? AND version = ?", until, read.ID, read.Version).Error
	}})
}

// CreateTournament stores a tournament with its first entrants. answer may be nil. It fails with
// [ErrConflict] if its day has one already, or the answer's key is taken.
func (s *Store) CreateTournament(ctx context.Context, row models.Tournament, entrants []models.Entrant, answer *models.SealedAnswer) error {
	return s.writer.submit(ctx, &write{contested: row.ID, run: func(tx *batch) error {
		created := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&row)
		if err := wonRace(created.RowsAffected, created.Error); err != nil {
			return err
		}
		if err := createAll(tx.DB, entrants); err != nil || answer == nil {
			return err
		}
		return tx.saveAnswer(*answer)
	}})
}

// lockTournament comes before any write to a tournament's entrants, so that its servers take turns.
func (tx *batch) lockTournament(id string) (row models.Tournament, err error) {
	if err = tx.Raw("UPDATE tournaments SET version = version WHERE id = ? RETURNING *", id).Scan(&row).Error; err == nil && row.ID == "" {
		err = ErrNoTournament
	}
	return row, err
}
