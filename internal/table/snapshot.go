package table

import (
	"database/sql"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// state is a game at one version.
type state struct {
	row   models.Game
	seats []models.Seat
	// game is dealt even while the table waits, with the entropy given so far;
	// a seat knows none of it until then.
	game   *engine.Game
	stamps []stamp // one for each move
}

// stamp is who made a move, and when.
type stamp struct {
	by replay.By // "" if an imported record did not say
	at sql.Null[int64]
}

// snapshot is a committed state. It never changes, so it is read without a lock.
type snapshot struct {
	*state
	// changed is closed when next is set. A nil next means that the game is gone.
	changed chan struct{}
	next    *snapshot
}

func newSnapshot(committed *state) *snapshot {
	return &snapshot{state: committed, changed: make(chan struct{})}
}

func snapshotOf(rows *store.Rows) (*snapshot, error) {
	_, game, err := rows.Rebuild()
	if err != nil {
		return nil, store.Damaged(rows.Game.ID, err)
	}
	stamps := make([]stamp, len(rows.Moves))
	for seq, move := range rows.Moves {
		stamps[seq] = stamp{replay.By(move.MadeBy.V), move.MadeAt}
	}
	return newSnapshot(&state{row: rows.Game, seats: rows.Seats, game: game, stamps: stamps}), nil
}

func (s *state) phase() engine.Phase { return engine.Phase(s.row.Phase) }

// known is what a seat may know: the one way from a game to an answer.
func (s *state) known(seat int) engine.View {
	if s.phase() != engine.PhaseWaiting {
		return s.game.View(seat)
	}
	return engine.View{
		Rules: s.game.Rules().WithoutWildRank(), Seat: seat, Phase: engine.PhaseWaiting, Turn: engine.NoSeat, Landlord: engine.NoSeat,
		Seats: make([]engine.SeatView, len(s.seats)), Moves: s.game.Moves(),
	}
}

func (s *state) turn() int {
	if s.phase() == engine.PhaseWaiting {
		return engine.NoSeat
	}
	return s.game.Turn()
}

func (s *state) move(seq int) replay.Move {
	move, stamp := replay.MoveOf(seq, s.game.Moves()[seq]), s.stamps[seq]
	move.By = store.Pointer(store.OrNull(stamp.by))
	if stamp.at.Valid {
		move.At = new(store.Time(stamp.at.V))
	}
	return move
}

// moves returns the moves from one seq up to another.
func (s *state) moves(from, to int) []replay.Move {
	moves := make([]replay.Move, 0, max(0, to-from))
	for seq := from; seq < to; seq++ {
		moves = append(moves, s.move(seq))
	}
	return moves
}
