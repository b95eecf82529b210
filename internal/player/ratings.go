package player

import (
	"context"

	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// History returns up to limit of a player's rated games in a pool whose number is below one,
// newest first. next is the number to go on from, or 0 after the last.
func (s *Service) History(ctx context.Context, id, pool string, below, limit int) (changes []wire.RatingChange, next int, err error) {
	if _, err := s.config.Store.Player(ctx, id); err != nil {
		return nil, 0, err
	}
	rows, err := s.config.Store.RatingChanges(ctx, id, pool, below, limit+1)
	if len(rows) > limit {
		rows, next = rows[:limit], rows[limit-1].Number
	}
	changes = make([]wire.RatingChange, len(rows))
	for i := range rows {
		changes[i] = wire.RatingChangeOf(&rows[i])
	}
	return changes, next, err
}

// Leaders returns a page of a pool's people, or of its bots, best first. next is nil after the last.
func (s *Service) Leaders(ctx context.Context, pool string, bots bool, after store.Rank, limit int) (leaders []wire.Leader, next *store.Rank, err error) {
	rows, err := s.config.Store.Leaders(ctx, pool, bots, after, limit+1)
	if len(rows) > limit {
		rows, next = rows[:limit], &store.Rank{Rating: rows[limit-1].Rating.Rating, PlayerID: rows[limit-1].Player.ID}
	}
	leaders = make([]wire.Leader, len(rows))
	for i := range rows {
		leaders[i] = wire.LeaderOf(&rows[i].Player, store.StandingOf(&rows[i].Rating), s.now())
	}
	return leaders, next, err
}

// CheckMayTakeAdvice fails while the player sits in a rated or a tournament's game that is not over.
func (s *Service) CheckMayTakeAdvice(ctx context.Context, id string) error {
	playing, err := s.config.Store.IsInRatedGame(ctx, id, s.now())
	if playing {
		return problem.New(problem.HintsOff, "in_rated_game")
	}
	if err == nil {
		playing, err = s.config.Store.IsInTournamentGame(ctx, id)
	}
	if playing {
		return problem.New(problem.HintsOff, "in_tournament_game")
	}
	return err
}
