package match

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/doudizhu/doudizhu/internal/platform/idempotency"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

const (
	// lapseAfter is how long a seek holds without being read.
	lapseAfter = 90 * time.Second
	// renewEvery keeps a seek's every reading from costing a write.
	renewEvery   = time.Second
	maxBotsAfter = 3600
)

// Seek gives a player a new seek in place of any other, and returns it after one try at matching
// it. Two seeks with one address share no rated game; "" is an address of its own each time.
func (s *Service) Seek(ctx context.Context, player *models.Player, given wire.NewSeek, address string, key *idempotency.Key) (*wire.Seek, error) {
	first, err := idempotency.Once(ctx, s.config.Store, key, s.now(), func() (answer *wire.Seek, err error) {
		seek, err := s.newSeek(player, given, address)
		if err != nil {
			return nil, err
		}
		answer = wire.SeekOf(&seek, 0)
		err = s.config.Store.PutSeek(ctx, *player, seek, func(id string) *models.SealedAnswer {
			answer.ID = id
			return key.Seal(answer, s.now())
		})
		return answer, err
	})
	if errors.Is(err, store.ErrConflict) {
		return nil, problem.New(problem.Unavailable, "player_changed")
	} else if err != nil {
		return nil, err
	}
	s.matchNow(ctx)
	if latest, err := s.read(ctx, player.ID, first.ID); err == nil {
		return latest, nil
	}
	return first, nil // it was made, whatever has become of it
}

func (s *Service) newSeek(player *models.Player, given wire.NewSeek, address string) (models.Seek, error) {
	now := s.now()
	seek := models.Seek{
		ID: store.NewID(), PlayerID: player.ID, Bot: player.Bot, CreatedAt: now.UnixMicro(), LapsesAt: now.Add(lapseAfter).UnixMicro(),
		Pool: cmp.Or(strings.ToLower(strings.TrimSpace(given.Pool)), rating.Pools[0].Name),
	}
	if rating.PoolNamed(seek.Pool) == nil {
		return seek, problem.New(problem.BadRequest, "unknown_word", "field", "pool", "allowed", rating.PoolNames(), "given", given.Pool)
	}
	if seconds := given.BotsAfter; seconds != nil {
		if *seconds < 0 || *seconds > maxBotsAfter {
			return seek, problem.New(problem.BadRequest, "out_of_range", "field", "bots_after", "least", 0, "most", maxBotsAfter, "given", *seconds)
		}
		seek.BotsAt = store.Some(now.Add(time.Duration(*seconds * float64(time.Second))).UnixMicro())
	}
	if address != "" {
		seek.AddressHash = store.Some(store.Hash(address))
	}
	return seek, nil
}

// matchNow returns after a whole round. Seeks that come together share it.
func (s *Service) matchNow(ctx context.Context) {
	round := s.nextRound()
	select {
	case s.hurry <- struct{}{}:
	default:
	}
	select {
	case <-round.done:
	case <-s.running.Done():
	case <-ctx.Done():
	}
}

// Await returns a player's seek once it is matched, or after a wait, and keeps it from lapsing.
func (s *Service) Await(ctx context.Context, playerID, id string, wait time.Duration) (*wire.Seek, error) {
	if wait == 0 {
		return s.read(ctx, playerID, id)
	}
	timer := s.config.Clock.NewTimer(wait)
	defer timer.Stop()
	for mayHaveChanged := true; ; {
		if mayHaveChanged {
			if seek, err := s.read(ctx, playerID, id); err != nil || seek.GameID != nil {
				return seek, err
			}
		}
		round := s.nextRound()
		select {
		case <-round.done:
			mayHaveChanged = !round.stillWaiting[id]
		case <-timer.Chan():
			return s.read(ctx, playerID, id)
		case <-s.running.Done():
			return s.read(ctx, playerID, id)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (s *Service) read(ctx context.Context, playerID, id string) (*wire.Seek, error) {
	now := s.now()
	seek, waiting, err := s.config.Store.Seek(ctx, playerID, id, now)
	if err != nil {
		return nil, err
	}
	if until := now.Add(lapseAfter); !seek.GameID.Valid && until.Sub(store.Time(seek.LapsesAt)) >= renewEvery {
		err = s.config.Store.RenewSeek(ctx, id, until)
	}
	return wire.SeekOf(seek, waiting), err
}

// GiveUp deletes a player's seek. It is too late for one that is matched, and the refusal names its game.
func (s *Service) GiveUp(ctx context.Context, playerID, id string) error {
	seek, err := s.config.Store.DeleteSeek(ctx, playerID, id, s.now())
	if err == nil && seek.GameID.Valid {
		return problem.New(problem.AlreadyMatched, "already_matched", "game_id", seek.GameID.V)
	}
	return err
}
