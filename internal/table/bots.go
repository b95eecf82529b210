package table

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
	"github.com/doudizhu/doudizhu/replay"
)

// standInBot moves for the clock, for auto-play, and for a bot that fails.
const standInBot = "easy"

// wakeBots makes sure that a goroutine drives the game if a bot is to move.
func (s *Service) wakeBots(e *entry, latest *snapshot) {
	if _, ok := latest.botTurnAt(); !ok {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if e.driven || s.running.Err() != nil {
		return
	}
	e.driven = true
	e.users++
	s.background.Go(func() {
		defer s.release(e)
		s.drive(e)
	})
}

// drive makes bots' moves until a person is to move. After an error it stops,
// and a sweep starts it again.
func (s *Service) drive(e *entry) {
	for failed := false; ; {
		latest, at := s.nextBotTurn(e, failed)
		if latest == nil {
			return
		}
		err := problem.Recovered(func() error { return s.takeBotTurn(e, latest, at) })
		if failed = err != nil; problem.Is(err, problem.Internal) {
			s.report("a bot's move was not made", err)
		}
	}
}

// nextBotTurn returns nil, and lets go of the game, if no bot is to move. It looks
// under the lock of wakeBots, so that no turn falls between the two.
func (s *Service) nextBotTurn(e *entry, giveUp bool) (*snapshot, time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if latest := e.latest.Load(); latest != nil && !giveUp {
		if at, ok := latest.botTurnAt(); ok {
			return latest, at
		}
	}
	e.driven = false
	return nil, time.Time{}
}

func (s *Service) takeBotTurn(e *entry, seen *snapshot, at time.Time) error {
	if pause := at.Sub(s.now()); pause > 0 {
		timer := s.config.Clock.NewTimer(pause)
		defer timer.Stop()
		select {
		case <-timer.Chan():
		case <-seen.changed:
			return nil
		case <-s.running.Done():
		}
	}
	var move engine.Move
	err := s.config.BotPool.Run(s.running, e.ticket(seen.state), func() error {
		move = s.chooseMove(seen.state, cmp.Or(seen.seats[seen.turn()].Bot.V, standInBot))
		return s.running.Err()
	})
	if err != nil {
		return err
	}
	_, err = s.update(s.running, e, func(d *draft) error {
		if d.row.Version != seen.row.Version {
			return nil
		}
		return d.apply(move, replay.ByBot)
	})
	return err
}

// ticket puts games with a person in them first, and makes the games of one client, or one tournament, share its turns.
func (e *entry) ticket(game *state) pool.Ticket {
	attended := slices.ContainsFunc(game.seats, func(seat models.Seat) bool { return !seat.Bot.Valid && !seat.AutoPlay })
	if game.row.TournamentID.Valid {
		return pool.Ticket{Client: game.row.TournamentID, Unattended: !attended || game.isDuel()}
	}
	return pool.Ticket{Client: cmp.Or[any](e.client.Load(), e), Unattended: !attended}
}

// chooseMove always returns a legal move: the named bot's, or else the
// stand-in's, or else the last but for a show, which is the pass if there is one.
func (s *Service) chooseMove(game *state, name string) (move engine.Move) {
	known := game.known(game.turn())
	for _, name := range [...]string{name, standInBot} {
		err := problem.Recovered(func() error {
			player, err := s.config.NewBot(name)
			if err != nil {
				return err
			}
			move = player.Move(&known)
			if _, err := game.game.Clone().Apply(move); err != nil {
				return fmt.Errorf("its move was refused as %s", string(wire.RefusalOf(err).Code)) // the sentence may name its cards
			}
			return nil
		})
		if err == nil {
			return move
		}
		s.config.Log.Error("a bot failed", "bot", name, "game", game.row.ID, "seq", game.row.Seq, "error", err)
	}
	legal := slices.DeleteFunc(known.LegalMoves(), func(move engine.Move) bool { return move.Action == engine.ActionShow })
	return legal[len(legal)-1]
}
