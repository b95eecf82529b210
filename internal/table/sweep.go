package table

import (
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

const (
	sweepEvery = 250 * time.Millisecond
	tidyEvery  = 10 * time.Second
	// sweepWidth games are tended at once, so that they share transactions.
	sweepWidth = 64
	// missesForAutoPlay turns in a row lost to the clock turn auto-play on.
	missesForAutoPlay = 2
	retryDamagedAfter = time.Hour
)

// sweepForever finds in the database what is due, so that it covers games that
// were evicted, left by a restart, or left by another server.
func (s *Service) sweepForever(ticker clockwork.Ticker) {
	defer ticker.Stop()
	defer s.lastBeat()
	var failing bool
	for tidied := s.now(); ; {
		err := s.beatAndSweep()
		if err != nil && !failing {
			s.report("clocks and bots are held up", err)
		}
		failing = err != nil
		if now := s.now(); now.Sub(tidied).Abs() >= tidyEvery {
			tidied = now
			s.evictIdle(now)
			s.report("old answers were not deleted", s.config.Store.ForgetAnswers(s.running, now))
		}
		select {
		case <-ticker.Chan():
		case <-s.running.Done():
			return
		}
	}
}

func (s *Service) report(message string, err error) {
	if err != nil && s.running.Err() == nil {
		s.config.Log.Error(message, "error", err)
	}
}

func (s *Service) sweep() error {
	due, err := s.config.Store.DueGames(s.running, s.now())
	if err != nil {
		return err
	}
	group, failed := errgroup.WithContext(s.running)
	group.SetLimit(sweepWidth)
	for _, game := range due {
		if failed.Err() != nil {
			break
		}
		group.Go(func() error {
			switch err := problem.Recovered(func() error { return s.tend(game) }); {
			case problem.Is(err, problem.Internal) && s.running.Err() == nil:
				s.report("a game cannot go on", err)
				return s.config.Store.Postpone(s.running, game, s.now().Add(retryDamagedAfter))
			case problem.Is(err, problem.Unavailable):
				return err
			}
			return nil
		})
	}
	return group.Wait()
}

func (s *Service) tend(due store.Due) error {
	e := s.acquire(due.ID)
	defer s.release(e)
	latest, err := s.update(s.running, e, func(d *draft) error {
		if err := d.vacateForsaken(); err != nil {
			return err
		}
		return s.enforceClock(d)
	})
	if err != nil || latest.row.Version != due.Version {
		return err
	}
	if _, ok := latest.botTurnAt(); ok {
		s.wakeBots(e, latest)
		return nil
	}
	at, _ := s.waitEnds(latest.state)
	return s.config.Store.Postpone(s.running, due, at)
}

func (s *Service) enforceClock(d *draft) error {
	if _, botMoves := d.botTurnAt(); botMoves || d.phase() == engine.PhaseFinished {
		return nil
	}
	switch at, abandons := s.waitEnds(d.state); {
	case d.now.Before(at):
	case d.now.Sub(at) > outageAfter:
		d.restartTurn()
	case abandons:
		d.game = d.game.Clone()
		d.game.Abandon()
	default:
		seat := &d.seats[d.turn()]
		seat.MissedTurns++
		seat.AutoPlay = seat.MissedTurns >= missesForAutoPlay
		seat.StoodIn = seat.AutoPlay
		return d.apply(s.chooseMove(d.state, standInBot), replay.ByClock)
	}
	return nil
}
