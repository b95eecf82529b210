package puzzle

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/models"
)

const (
	// With fewer ideas to choose from a guess would do, and with fewer turns of the player's there is nothing to read ahead.
	fewestIdeas, fewestTurns = 4, 3
	// mostCardsPerSeat is a mean over the hands.
	mostCardsPerSeat = 8
	// composingBudget must cover every line that a player may take, so that no attempt runs out of the solver's much larger one.
	composingBudget = 100_000
	// firstDeviation lets a few dozen attempts correct a starting rating.
	firstDeviation = 250
)

// compose returns the puzzle that a position makes, or nil if it makes none.
func compose(ctx context.Context, p *engine.Position) (*models.Puzzle, error) {
	s := newSearch(ctx, composingBudget)
	if countIdeas(p, p.AppendPlays(nil)) < fewestIdeas || !s.wins(p) || s.wins(after(p, easyPlay(p))) || countIdeas(p, s.winningPlays(p)) != 1 {
		return nil, ctx.Err()
	}
	found := s.solve(p)
	if s.explore(p, map[place]bool{}); s.err != nil || len(found.choices) < fewestTurns {
		return nil, ctx.Err()
	}
	return new(untried(rowOf(p), found.difficulty(), strings.Join(found.themes(), " "))), nil
}

func untried(row models.Puzzle, difficulty int, themes string) models.Puzzle {
	row.Themes, row.Rating, row.Deviation, row.Volatility = themes, float64(difficulty), firstDeviation, rating.Initial.Volatility
	return row
}

// explore answers every winning move that the player may make from here to the end.
func (s *search) explore(p *engine.Position, seen map[place]bool) {
	if isOver(p) || seen[placeOf(p)] || s.err != nil {
		return
	}
	seen[placeOf(p)] = true
	if p.Turn != player {
		s.explore(after(p, s.best(p)), seen)
		return
	}
	for _, play := range s.winningPlays(p) {
		s.explore(after(p, play), seen)
	}
}

// difficulty is a starting rating. It grows with the cards to read, with the bits of luck that a
// guesser needs along the solution, and with the turns there at which the easy bot would go wrong.
func (s *solution) difficulty() int {
	const base, perCard, perBit, perTrap, highest = 500, 20, 80, 120, 2500
	points := base + perCard*float64(cardsIn(&s.line[0].Position))
	for _, c := range s.choices {
		points += perBit * math.Log2(float64(countIdeas(&c.Position, c.AppendPlays(nil)))/float64(countIdeas(&c.Position, c.winning)))
		if !slices.Contains(c.winning, easyPlay(&c.Position)) {
			points += perTrap
		}
	}
	return min(rating.Points(points), highest)
}

func cardsIn(p *engine.Position) (cards int) {
	for _, hand := range p.Hands {
		cards += hand.Len()
	}
	return cards
}
