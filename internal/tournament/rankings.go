package tournament

import (
	"context"
	"fmt"
	"sync"

	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/models"
)

// keptRankings bounds the cache.
const keptRankings = 32

// rankings lets everybody who follows a tournament share the work of its standings.
type rankings struct {
	mu    sync.Mutex
	byKey map[string]func() (*ranking, error)
}

// rankingOf counts a tournament's first boards. Whoever asks first for a version pays for it.
func (s *Service) rankingOf(ctx context.Context, t *models.Tournament, boards int) (*ranking, error) {
	key, all := fmt.Sprintln(t.ID, t.Version, boards), &s.rankings
	all.mu.Lock()
	compute, isShared := all.byKey[key]
	if !isShared {
		if all.byKey == nil || len(all.byKey) >= keptRankings {
			all.byKey = map[string]func() (*ranking, error){}
		}
		compute = sync.OnceValues(func() (*ranking, error) { return s.readRanking(ctx, t, boards) })
		all.byKey[key] = compute
	}
	all.mu.Unlock()

	r, err := compute()
	if err == nil {
		return r, nil
	}
	if isShared { // the failure may be that of the first caller alone
		return s.readRanking(ctx, t, boards)
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.byKey, key)
	return nil, err
}

func (s *Service) readRanking(ctx context.Context, t *models.Tournament, boards int) (*ranking, error) {
	read := func() (*ranking, error) {
		entrants, err := s.config.Store.Entrants(ctx, t.ID)
		if err != nil {
			return nil, err
		}
		playings, err := s.config.Store.Playings(ctx, t.ID, 0, boards)
		return rank(t, entrants, playings, boards), err
	}
	return chargedIfLarge(ctx, t, boards, read)
}

// chargedIfLarge reads some boards, at the client's cost if they are more than a club's evening.
func chargedIfLarge[T any](ctx context.Context, t *models.Tournament, boards int, read func() (T, error)) (T, error) {
	const freeRows = 1000
	rows := t.EntrantCount * max(1, boards)
	if t.Format == models.Duel {
		rows *= t.EntrantCount - 1
	}
	if rows > freeRows {
		return pool.Charged(ctx, read)
	}
	return read()
}
