package store

import (
	"context"
	"errors"
	"reflect"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/doudizhu/doudizhu/models"
)

// ErrConflict means that somebody else wrote first, and nothing was changed.
var ErrConflict = errors.New("somebody else changed the game first")

// Change is one step of one game.
type Change struct {
	// Before is the row as the caller read it, or nil for a new game.
	Before *models.Game
	After  models.Game
	Seats  []models.Seat // those that are new or changed
	Moves  []models.Move // those that are new
	// Arrivals are the seats that count as present from now on.
	Arrivals []models.Presence
	// Totals and Tally come with the change that finishes a game.
	Totals []models.SeatTotal
	Tally  []models.Tally
	// RatedSeats are all the seats of a rated game, with the change that finishes it.
	// Commit fills in their RatingChange.
	RatedSeats []models.Seat
	// Seeks are those that a new game seats. Unless all of them still wait, it is a conflict.
	Seeks []string
	// Entrants are those whom a tournament's new game seats. Unless all of them are still as they were, it is a conflict.
	Entrants []EntrantStep
	// Answer is kept with the change, for a request with an Idempotency-Key.
	Answer *models.SealedAnswer
	// Concerned are the players whose [Inbox] is to hear of it.
	Concerned []string
}

// Commit makes all the changes or none, and returns once they are on disk. It
// fails with [ErrConflict] if a game is no longer at the version of Before, a
// new game exists already, or an answer's key is taken.
func (s *Store) Commit(ctx context.Context, changes ...Change) error {
	if len(changes) == 0 {
		return nil
	}
	queued := &write{contested: changes[0].contested(), run: func(tx *batch) error { return tx.applyAll(changes) }}
	if s.writer.db.IsPostgres() && len(changes) == 1 && changes[0].isPlainMove() {
		queued.plainMove = &changes[0]
	}
	return s.writer.submit(ctx, queued)
}

// contested returns the key that a racing change would want too. For a new game
// that is seldom its id, which is random.
func (c *Change) contested() string {
	switch {
	case len(c.Seeks) > 0:
		return seeksTopic
	case len(c.Entrants) > 0:
		return c.After.TournamentID.V
	case c.Before == nil && c.After.ImportHash.Valid:
		return c.After.ImportHash.V
	case c.Before == nil && c.Answer != nil:
		return c.Answer.KeyHash
	}
	return c.After.ID
}

func (tx *batch) applyAll(changes []Change) error {
	for i := range changes {
		err := tx.apply(&changes[i])
		if i > 0 && errors.Is(err, errLostRace) {
			return ErrConflict // the changes before it must be undone
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (tx *batch) apply(change *Change) (err error) {
	switch {
	case len(change.Seeks) > 0:
		err = tx.seatSeekers(&change.After, change.Seeks)
	case len(change.Entrants) > 0:
		err = tx.seatEntrants(&change.After, change.Entrants)
	default:
		err = tx.saveGame(change.Before, &change.After)
	}
	if err != nil {
		return err
	}
	tx.noteChange(change)
	if err := createAll(tx.DB, change.Seats, clause.OnConflict{UpdateAll: true}); err != nil {
		return err
	}
	if err := createAll(tx.DB, change.Arrivals, clause.OnConflict{UpdateAll: true}); err != nil {
		return err
	}
	if err := tx.saveMoves(change.Moves); err != nil {
		return err
	}
	if err := createAll(tx.DB, change.Totals); err != nil {
		return err
	}
	if err := createAll(tx.DB, change.Tally); err != nil {
		return err
	}
	if len(change.RatedSeats) > 0 && changesRatings(&change.After) {
		if err := tx.rate(&change.After, change.RatedSeats, change.Totals); err != nil {
			return err
		}
	}
	if len(change.Totals) > 0 && change.After.TournamentID.Valid {
		if err := tx.releaseEntrants(&change.After); err != nil {
			return err
		}
	}
	if change.Answer != nil {
		return tx.saveAnswer(*change.Answer)
	}
	return nil
}

// noteChange has other servers and the players concerned told of a change, once it is committed.
func (tx *batch) noteChange(change *Change) {
	if change.Before != nil { // nobody can be waiting for a new game
		tx.changed[change.After.ID] = change.After.Version
	}
	for _, playerID := range change.Concerned {
		tx.tell(playerID, change.After.ID)
	}
}

func createAll[Row any](db *gorm.DB, rows []Row, clauses ...clause.Expression) error {
	if len(rows) == 0 {
		return nil
	}
	return db.Clauses(clauses...).Create(rows).Error
}

// Most writes are these two, so they are prepared once. The first touches no
// indexed column.
const (
	advanceGameSQL = "UPDATE games SET seq = $1, version = $2, turn_at = $3 WHERE id = $4 AND version = $5"
	saveMoveSQL    = `INSERT INTO moves (game_id, seq, seat, action, bid, cards, text, kind, type, rank, chain, size, grade, spent, made_by, made_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)`
)

// movesPerInsert allows few shapes of statement, so that the driver keeps them all prepared.
const movesPerInsert = 32

func (tx *batch) saveMoves(moves []models.Move) error {
	if tx.remote && len(moves) > 1 {
		return tx.CreateInBatches(moves, movesPerInsert).Error
	}
	for _, m := range moves {
		_, err := tx.saveMove.ExecContext(tx.Statement.Context,
			m.GameID, m.Seq, m.Seat, m.Action, m.Bid, m.Cards, m.Text, m.Kind, m.Type, m.Rank, m.Chain, m.Size, m.Grade, m.Spent, m.MadeBy, m.MadeAt)
		if err != nil {
			return err
		}
	}
	return nil
}

func (tx *batch) saveGame(before, after *models.Game) error {
	if before == nil {
		created := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(after)
		return wonRace(created.RowsAffected, created.Error)
	}
	if !onlyAdvances(before, after) {
		updated := tx.Table("games").Where("id = ? AND version = ?", before.ID, before.Version).Updates(changedColumns(before, after))
		return wonRace(updated.RowsAffected, updated.Error)
	}
	result, err := tx.advanceGame.ExecContext(tx.Statement.Context, after.Seq, after.Version, after.TurnAt, after.ID, before.Version)
	if err != nil {
		return err
	}
	return wonRace(result.RowsAffected())
}

func onlyAdvances(before, after *models.Game) bool {
	advanced := *before
	advanced.Seq, advanced.Version, advanced.TurnAt = after.Seq, after.Version, after.TurnAt
	return advanced == *after
}

// changedColumns are all that an update names, since SQLite rewrites the entry of
// every index whose column is named.
func changedColumns(before, after *models.Game) map[string]any {
	was, is, changed := reflect.ValueOf(before).Elem(), reflect.ValueOf(after).Elem(), map[string]any{}
	for _, column := range schemaOf[models.Game]().Fields {
		if value := is.FieldByIndex(column.StructField.Index); !value.Equal(was.FieldByIndex(column.StructField.Index)) {
			changed[column.DBName] = value.Interface()
		}
	}
	return changed
}

func wonRace(rowsChanged int64, err error) error {
	if err == nil && rowsChanged == 0 {
		return errLostRace
	}
	return err
}
