package puzzle

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/solver"
	"github.com/doudizhu/doudizhu/models"
)

func position(t testing.TB, rules, hands string, landlord int) *engine.Position {
	e, err := readEnding(&models.Puzzle{Rules: rules, Hands: hands, Landlord: landlord})
	require.NoError(t, err)
	return &e.Position
}

func play(t testing.TB, p *engine.Position, cards string) engine.Play {
	for _, legal := range p.AppendPlays(nil) {
		if legal.String() == cards {
			return legal
		}
	}
	require.Fail(t, "no such play", cards)
	return engine.Play{}
}

// minimax looks at every move. Its value is 1000 less the turns that are left, negated if the player loses.
type minimax map[place]int

func (m minimax) value(p *engine.Position) int {
	sign := map[bool]int{true: 1, false: -1}[withPlayer(p, p.Turn)]
	if isOver(p) {
		return 1000 * sign
	}
	if _, known := m[placeOf(p)]; !known {
		best := -1000
		for _, play := range p.AppendPlays(nil) {
			best = max(best, sign*m.valueOf(p, play))
		}
		m[placeOf(p)] = sign * best
	}
	return m[placeOf(p)]
}

func (m minimax) valueOf(p *engine.Position, play engine.Play) int {
	value := m.value(after(p, play))
	return value - cmp.Compare(value, 0)
}

func TestTheWinnerIsQuickestAndTheDefenceLastsLongest(t *testing.T) {
	random, longest := rand.New(rand.NewPCG(1, 2)), 0
	for n := range 60 {
		rules := engine.Games()[n%2]
		p := &engine.Position{Rules: rules, Landlord: random.IntN(rules.Seats())}
		for seat, hand := range rules.Shuffle(strconv.Itoa(n), nil, 0).Hands {
			cards := hand.Indices()[6:] // few ranks make pairs and bombs
			for _, at := range random.Perm(len(cards))[:2+random.IntN(7-rules.Seats())] {
				p.Hands[seat] += rules.Count(engine.SetOf(engine.Card(cards[at])))
			}
		}
		exact, s := minimax{}, newSearch(t.Context(), solver.DefaultBudget)
		line := s.line(p)
		require.NoError(t, s.err)
		require.Equal(t, exact.value(p) > 0, s.wins(p), rowOf(p))
		if !s.wins(p) {
			require.False(t, withPlayer(p, line[len(line)-1].Turn), "the opponents must keep their win in %v", rowOf(p))
			continue
		}
		for _, made := range line {
			require.Equal(t, exact.value(&made.Position), exact.valueOf(&made.Position, made.play), rowOf(p))
			require.Equal(t, made.play, newSearch(t.Context(), solver.DefaultBudget).best(&made.Position), "what was searched before must not matter")
		}
		longest = max(longest, len(line))
	}
	assert.Greater(t, longest, 12)
}

func TestASearchStopsAtItsBudgetOrItsContext(t *testing.T) {
	p := position(t, "one-deck", "3352 99JAA22 55777889TTAA", 1)
	s := newSearch(t.Context(), 100)
	s.line(p)
	assert.ErrorIs(t, s.err, errTooHard)

	ended, end := context.WithCancel(t.Context())
	end()
	_, err := compose(ended, p)
	assert.ErrorIs(t, err, context.Canceled)
}
