package puzzle

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/pool"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

// nearest is how many puzzles the next one is drawn from.
const nearest = 20

// Service is the puzzles of one database. It is safe for concurrent use. Wherever it takes a player, that is nil for a stranger.
type Service struct {
	Store    *store.Store
	Clock    clockwork.Clock
	Analysis *pool.Pool

	stocked atomic.Bool
}

// stock waits for the first request, so that a database on which nobody does puzzles stays without them.
func (s *Service) stock(ctx context.Context) error {
	if s.stocked.Load() {
		return nil
	}
	if err := Stock(ctx, s.Store); err != nil {
		return err
	}
	s.stocked.Store(true)
	return nil
}

// Next returns a puzzle that the player has not tried. A filter without a rating takes the player's.
func (s *Service) Next(ctx context.Context, player *models.Player, filter store.PuzzleFilter) (*wire.Puzzle, error) {
	if err := s.stock(ctx); err != nil {
		return nil, err
	}
	own, _, err := s.Store.PuzzleStanding(ctx, idOf(player), "")
	if err != nil {
		return nil, err
	}
	if filter.UntriedBy = idOf(player); filter.Rating == 0 {
		filter.Rating = store.PuzzleStandingOf(own).At(s.Clock.Now()).Value
	}
	rows, err := s.Store.NearestPuzzles(ctx, filter, nearest)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, problem.New(problem.NotFound, "no_puzzle_left")
	}
	return written(&rows[rand.N(len(rows))], nil)
}

// Daily returns a game's puzzle of the day, by UTC. It goes round the shipped puzzles, so it needs nothing that differs between servers.
func (s *Service) Daily(ctx context.Context, player *models.Player, rules engine.Rules) (*wire.Puzzle, error) {
	rows := slices.DeleteFunc(slices.Clone(shipped()), func(row models.Puzzle) bool { return row.Rules != rules.Name() })
	day := s.Clock.Now().Sub(time.Unix(0, 0)) / (24 * time.Hour)
	return s.Get(ctx, player, rows[int(day)%len(rows)].ID)
}

// Get returns a puzzle, and how the player's first attempt at it ended.
func (s *Service) Get(ctx context.Context, player *models.Player, id string) (*wire.Puzzle, error) {
	row, err := s.load(ctx, id)
	if err != nil {
		return nil, err
	}
	_, first, err := s.Store.PuzzleStanding(ctx, idOf(player), id)
	if err != nil {
		return nil, err
	}
	return written(row, first)
}

func (s *Service) load(ctx context.Context, id string) (*models.Puzzle, error) {
	if err := s.stock(ctx); err != nil {
		return nil, err
	}
	return s.Store.Puzzle(ctx, id)
}

func idOf(player *models.Player) string {
	if player == nil {
		return ""
	}
	return player.ID
}

func written(row *models.Puzzle, first *models.PuzzleAttempt) (*wire.Puzzle, error) {
	e, err := endingOf(row)
	if err != nil {
		return nil, err
	}
	puzzle := &wire.Puzzle{
		ID: row.ID, Rules: row.Rules, Landlord: row.Landlord, Themes: strings.Fields(row.Themes), FirstAttempt: wire.FirstAttemptOf(first),
		Rating: rating.Points(row.Rating), Deviation: rating.Points(row.Deviation), Attempts: row.Attempts, Solved: row.Solved,
	}
	for _, hand := range e.cards[:e.Rules.Seats()] {
		puzzle.Hands = append(puzzle.Hands, hand.Indices())
	}
	return puzzle, nil
}
