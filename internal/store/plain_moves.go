package store

import (
	"database/sql"
	"slices"

	"gorm.io/gorm"

	"github.com/doudizhu/doudizhu/models"
)

// isPlainMove reports whether a change is one move that only advances its game. Most are.
func (c *Change) isPlainMove() bool {
	otherRows := len(c.Seats) + len(c.Arrivals) + len(c.Totals) + len(c.Tally) + len(c.RatedSeats) + len(c.Seeks) + len(c.Entrants)
	return c.Before != nil && onlyAdvances(c.Before, &c.After) && len(c.Moves) == 1 && otherRows == 0 && c.Answer == nil
}

// commitPlainMoves saves PostgreSQL two round trips for each plain move, by committing them all in a
// few statements. It returns the writes that are left for [writer.commit], which alone waits for
// locks, refuses a lost race, and finds the write that breaks a transaction.
func (w *writer) commitPlainMoves(writes []*write) (left []*write) {
	byGame := map[string]*Change{}
	for _, write := range slices.Backward(writes) { // so that a game's first move is kept
		if write.plainMove != nil {
			byGame[write.plainMove.After.ID] = write.plainMove
		}
	}
	if len(byGame) < 2 || w.stalls > 0 {
		return writes
	}
	tx, committing := &batch{remote: true, changed: Versions{}}, false
	err := w.db.Write(func(db *gorm.DB) error {
		tx.DB = db
		err := tx.savePlainMoves(byGame)
		committing = err == nil
		return err
	})
	switch {
	case !committing:
		return writes
	case err != nil: // it may have gone through, so it is not tried again
		w.failing.Store(true)
	default:
		w.inboxes.deliver(tx.news)
	}
	for _, write := range writes {
		if move := write.plainMove; move != nil && byGame[move.After.ID] == move && tx.changed[move.After.ID] == move.After.Version {
			write.result <- err
		} else {
			left = append(left, write)
		}
	}
	return left
}

func (tx *batch) savePlainMoves(byGame map[string]*Change) error {
	advanced, err := tx.advanceFreeGames(byGame)
	if err != nil {
		return err
	}
	var moves []models.Move
	for _, id := range advanced {
		moves = append(moves, byGame[id].Moves...)
		tx.noteChange(byGame[id])
	}
	if len(moves) == 0 {
		return nil
	}
	if err := tx.CreateInBatches(moves, movesPerInsert).Error; err != nil {
		return err
	}
	return tx.announce(tx.changed, tx.news)
}

const advanceFreeGamesSQL = `
	UPDATE games SET seq = next.seq, version = next.version, turn_at = next.turn_at
	FROM unnest($1::text[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[]) AS next (id, was, seq, version, turn_at)
	WHERE games.id = next.id AND games.version = next.was
		AND games.id IN (SELECT id FROM games WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED)
	RETURNING games.id`

// advanceFreeGames passes over the games that somebody has locked or changed, and returns the others.
func (tx *batch) advanceFreeGames(byGame map[string]*Change) (advanced []string, err error) {
	var ids []string
	var was, seqs, versions, turnsAt []int64
	for id, change := range byGame {
		ids, was = append(ids, id), append(was, int64(change.Before.Version))
		seqs, versions = append(seqs, int64(change.After.Seq)), append(versions, int64(change.After.Version))
		turnsAt = append(turnsAt, change.After.TurnAt)
	}
	// GORM would spread each array into a list of values.
	rows, err := tx.Statement.ConnPool.(*sql.Tx).QueryContext(tx.Statement.Context, advanceFreeGamesSQL, ids, was, seqs, versions, turnsAt)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var id string
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		advanced = append(advanced, id)
	}
	return advanced, rows.Err()
}
