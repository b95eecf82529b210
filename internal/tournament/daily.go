package tournament

import (
	"context"
	"errors"
	"time"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

const dailyBoards, dailyBotPauseMS = 5, 500

// Daily returns the id of the server's own solo of today or yesterday, by UTC. The first to ask
// makes it, so there are deals to practise on even if nobody came yesterday.
func (s *Service) Daily(ctx context.Context, rules engine.Rules, yesterday bool) (string, error) {
	begins := s.now().Truncate(24 * time.Hour)
	if yesterday {
		begins = begins.AddDate(0, 0, -1)
	}
	day, ends := begins.Format(time.DateOnly), store.Some(begins.AddDate(0, 0, 1).UnixMicro())
	t, err := s.config.Store.DailyTournament(ctx, day, rules.Name())
	if errors.Is(err, store.ErrNoTournament) {
		t = newTournament(models.Solo, rules, begins)
		t.Day, t.Public, t.Boards, t.BotPauseMS = store.Some(day), true, dailyBoards, dailyBotPauseMS
		t.State, t.Round, t.EndsAt, t.DueAt = models.Running, 1, ends, ends
		if err = s.config.Store.CreateTournament(ctx, *t, nil, nil); errors.Is(err, store.ErrConflict) {
			t, err = s.config.Store.DailyTournament(ctx, day, rules.Name())
		}
	}
	if err != nil {
		return "", err
	}
	return t.ID, nil
}
