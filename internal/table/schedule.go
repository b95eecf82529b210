package table

import (
	"database/sql"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
)

const (
	// autoPlayPause leaves a person time to take their seat back.
	autoPlayPause = 500 * time.Millisecond
	// botGrace is how late a bot's move may be before a sweep takes it over.
	botGrace = 2 * time.Second
	// outageAfter is how overdue a deadline must be to have passed in an outage.
	outageAfter = 5 * time.Second
)

// botTurnAt returns when a bot is to move, if the turn is a bot's or on auto-play.
func (s *state) botTurnAt() (at time.Time, ok bool) {
	turn := s.turn()
	if turn == engine.NoSeat {
		return time.Time{}, false
	}
	seat, pause := &s.seats[turn], time.Duration(s.row.BotPauseMS)*time.Millisecond
	if seat.AutoPlay {
		pause = max(pause, autoPlayPause)
		if s.row.TurnSeconds > 0 { // or turning it on and off would outlast the clock
			pause = min(pause, time.Duration(s.row.TurnSeconds)*time.Second)
		}
	}
	return store.Time(s.row.TurnAt).Add(pause), seat.Bot.Valid || seat.AutoPlay
}

// deadline returns when the seat to move runs out of time, if a clock runs for it.
func (s *state) deadline() (at time.Time, ok bool) {
	_, botMoves := s.botTurnAt()
	at = store.Time(s.row.TurnAt).Add(time.Duration(s.row.TurnSeconds) * time.Second)
	return at, s.row.TurnSeconds > 0 && s.turn() != engine.NoSeat && !botMoves
}

// waitEnds returns when the server stops waiting for a person, and whether it
// then moves for them or abandons the game.
func (s *Service) waitEnds(game *state) (at time.Time, abandons bool) {
	abandonAt := store.Time(game.row.TurnAt).Add(s.config.AbandonAfter)
	// A clock in a pool or a tournament never abandons a game, or stalling would save a loser.
	if deadline, ok := game.deadline(); ok && (game.row.Pool.Valid || game.row.TournamentID.Valid || !deadline.After(abandonAt)) {
		return deadline, false
	}
	return abandonAt, true
}

// dueAt returns when a sweep must look at the game.
func (s *Service) dueAt(game *state) sql.Null[int64] {
	if game.phase() == engine.PhaseFinished {
		return sql.Null[int64]{}
	}
	if at, ok := game.botTurnAt(); ok {
		return store.Some(at.Add(botGrace).UnixMicro())
	}
	at, _ := s.waitEnds(game)
	// Looking early does no harm, so an ordinary move leaves the index alone.
	early, whole := at.Sub(store.Time(game.row.DueAt.V)), at.Sub(store.Time(game.row.TurnAt))
	if game.row.DueAt.Valid && early >= 0 && early < whole/2 {
		return game.row.DueAt
	}
	return store.Some(at.UnixMicro())
}
