package tournament

import (
	"context"
	"database/sql"
	"math/rand/v2"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

func (s *Service) beginFirstRound(e *store.TournamentEdit) error {
	entrants, err := e.Entrants()
	if err != nil {
		return err
	}
	t, present := &e.Row, newField(&e.Row, entrants).present
	t.State, t.Round, t.DueAt = models.Running, t.Rounds, store.Some(s.now().UnixMicro())
	switch t.Format {
	case models.Solo:
		return nil
	case models.Duplicate:
		t.Round = 1
		rand.Shuffle(len(present), func(i, j int) { present[i], present[j] = present[j], present[i] })
	}
	for place, entrant := range present {
		entrant.Place = store.Some(int64(place))
	}
	return nil
}

// beginNextRound seats a duplicate by its standings.
func (s *Service) beginNextRound(ctx context.Context, t *models.Tournament, entrants []models.Entrant) error {
	rules, err := rulesOf(t)
	if err != nil {
		return err
	}
	playings, err := s.config.Store.Playings(ctx, t.ID, 0, boardsBegun(t))
	if err != nil {
		return err
	}
	var ranked []int
	for _, standing := range rank(t, entrants, playings, boardsBegun(t)).standings {
		ranked = append(ranked, standing.Entrant.Entrant)
	}
	places := pastOf(playings, t.Boards).places(ranked, rules.Seats())
	return s.edit(ctx, t, func(e *store.TournamentEdit) error {
		entrants, err := e.Entrants()
		for _, entrant := range entrants {
			place, takesPart := places[entrant.Number]
			entrant.Place = sql.Null[int64]{V: int64(place), Valid: takesPart}
		}
		e.Row.Round++
		return err
	})
}
