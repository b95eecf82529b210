package solver

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

var endings = flag.Int("endings", 300, "random endings to compare with minimax, for each kind of rules and number of hands")

// plainGame is the card play, written again without the solver's shortcuts.
type plainGame struct {
	hands           [engine.MaxSeats]engine.Counts
	bombs           [engine.MaxSeats]uint8
	toBeat          engine.Play
	turn, lastToAct int
}

type minimax struct {
	Puzzle
	known map[plainGame]bool
}

func newMinimax(puzzle Puzzle) (minimax, plainGame) {
	game := plainGame{bombs: puzzle.BombsPlayed, toBeat: puzzle.Against, lastToAct: puzzle.AgainstSeat}
	copy(game.hands[:], puzzle.Hands)
	return minimax{puzzle, map[plainGame]bool{}}, game
}

func (m minimax) moves(g plainGame) (moves []engine.Play) {
	for _, play := range m.Rules.AppendEverySpending(nil, g.hands[g.turn], g.toBeat) {
		if limit := m.BombLimit[g.turn]; play.Type != engine.Bomb || limit == 0 || g.bombs[g.turn] < limit {
			moves = append(moves, play)
		}
	}
	if !g.toBeat.IsPass() {
		moves = append(moves, engine.Play{})
	}
	return moves
}

func (m minimax) after(g plainGame, play engine.Play) plainGame {
	if !play.IsPass() {
		g.hands[g.turn] -= play.Counts
		g.toBeat, g.lastToAct = play, g.turn
	}
	if play.Type == engine.Bomb {
		g.bombs[g.turn]++
	}
	if g.turn = (g.turn + 1) % len(m.Hands); g.turn == g.lastToAct {
		g.toBeat = engine.Play{}
	}
	return g
}

func (m minimax) allies(a, b int) bool { return (a == m.Landlord) == (b == m.Landlord) }

func (m minimax) winsBy(g plainGame, play engine.Play) bool {
	next := m.after(g, play)
	if next.hands[g.turn] == 0 {
		return true
	}
	wins, found := m.known[next]
	if !found {
		for _, reply := range m.moves(next) {
			wins = wins || m.winsBy(next, reply)
		}
		m.known[next] = wins
	}
	return wins == m.allies(g.turn, next.turn)
}

// requireSoundLine checks that the line is legal, that the winning side never
// lets its win go, and that the line ends as one of that side goes out.
func requireSoundLine(t *testing.T, m minimax, game plainGame, solution Solution) {
	t.Helper()
	require.NotEmpty(t, solution.Line)
	for i, step := range solution.Line {
		require.Equal(t, game.turn, step.Seat)
		require.Contains(t, m.moves(game), step.Play)
		require.Equal(t, m.allies(0, step.Seat) == solution.Wins, m.winsBy(game, step.Play))
		game = m.after(game, step.Play)
		require.Equal(t, i == len(solution.Line)-1, game.hands[step.Seat] == 0)
	}
}

// randomPuzzle deals from a few ranks in clumps, so that even small hands have
// chains, airplanes and bombs.
func randomPuzzle(random *rand.Rand, rules engine.Rules, seats, cardsInAll int) Puzzle {
	pack, span, clump := rules.PackCounts(), 8+random.IntN(8), 1+random.IntN(5)
	lowest := random.IntN(engine.NumRanks - span + 1)
	wildRank, wild := rules.WildRank()
	draw := func(size int) (hand engine.Counts) {
		if wild {
			hand = engine.CountsOf(wildRank, min(random.IntN(3)+random.IntN(3)/2*2, pack.Of(wildRank), size))
			pack -= hand
		}
		for rank := 0; hand.Len() < size; {
			if rank = (rank + 1) % span; random.IntN(3) == 0 {
				rank = random.IntN(span)
			}
			of := engine.Rank(lowest + rank)
			cards := engine.CountsOf(of, min(1+random.IntN(clump), pack.Of(of), size-hand.Len()))
			hand, pack = hand+cards, pack-cards
		}
		return hand
	}

	puzzle := Puzzle{Rules: rules, Landlord: random.IntN(seats), Hands: make([]engine.Counts, seats)}
	if random.IntN(2) == 0 {
		plays := rules.AppendEverySpending(nil, draw(6), engine.Play{})
		puzzle.Against, puzzle.AgainstSeat = plays[random.IntN(len(plays))], 1+random.IntN(seats-1)
	}
	for i, seat := range random.Perm(seats) {
		size := 1 + random.IntN(min(2*cardsInAll/(seats-i)-1, cardsInAll-(seats-i-1), 14))
		puzzle.Hands[seat], cardsInAll = draw(size), cardsInAll-size
		if random.IntN(4) == 0 {
			puzzle.BombLimit[seat], puzzle.BombsPlayed[seat] = uint8(1+random.IntN(2)), uint8(random.IntN(2))
		}
	}
	return puzzle
}

// withBans bans each kind that the game has, half of the time.
func withBans(random *rand.Rand, rules engine.Rules) engine.Rules {
	var banned []engine.Kind
	for _, kind := range engine.KindsWithKickers() {
		more := append(slices.Clip(banned), kind)
		if stricter, err := rules.With(engine.Options{Banned: &more}); err == nil && random.IntN(2) == 0 {
			rules, banned = stricter, more
		}
	}
	return rules
}

func rulesOf(t testing.TB, game string, options engine.Options) engine.Rules {
	rules, err := engine.NewRules(game, options)
	require.NoError(t, err)
	return rules
}

func wildRules(t testing.TB, rank engine.Rank) engine.Rules {
	rules, err := rulesOf(t, "one-deck", engine.Options{Wild: new(true)}).WithWildRank(rank)
	require.NoError(t, err)
	return rules
}

func TestAgreesWithMinimax(t *testing.T) {
	plain := []engine.Rules{
		engine.OneDeck(), rulesOf(t, "one-deck", engine.Options{Kickers: engine.KickersDistinct}),
		engine.TwoDeck(), rulesOf(t, "two-deck", engine.Options{Kickers: engine.KickersConsecutive}),
	}
	var wild []engine.Rules
	for rank := range engine.SmallJoker {
		wild = append(wild, wildRules(t, rank))
	}
	for _, family := range []struct {
		name  string
		rules []engine.Rules
		bans  bool
		cards int
	}{
		{"plain", plain, false, 19}, {"bans", plain, true, 19}, {"wild", wild, false, 16}, {"wild with bans", wild, true, 16},
	} {
		for seats := 2; seats <= engine.MaxSeats; seats++ {
			t.Run(fmt.Sprint(family.name, ", ", seats, " hands"), func(t *testing.T) {
				random := rand.New(rand.NewPCG(1, uint64(seats)))
				for range *endings {
					rules := family.rules[random.IntN(len(family.rules))]
					if family.bans {
						rules = withBans(random, rules)
					}
					requireAsMinimax(t, randomPuzzle(random, rules, seats, family.cards))
				}
			})
		}
	}
}

func TestAgreesWithMinimaxOnShuttles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 8))
	for i := range *endings {
		rules, err := engine.ChooseRules([]string{"botzone", "botzone-1"}[i%2], "", engine.Options{})
		require.NoError(t, err)
		if i%3 == 0 {
			rules = withBans(random, rules)
		}
		puzzle, pack := Puzzle{Rules: rules, Landlord: random.IntN(3), Hands: make([]engine.Counts, 3)}, rules.PackCounts()
		take := func(seat, rank, n int) {
			cards := engine.CountsOf(engine.Rank(rank), min(n, pack.Of(engine.Rank(rank))))
			puzzle.Hands[seat], pack = puzzle.Hands[seat]+cards, pack-cards
		}
		for seat, third := range random.Perm(3)[:1+random.IntN(2)] {
			first := 4*third + random.IntN(3)
			take(seat, first, 4)
			take(seat, first+1+random.IntN(5)/4, 4)
		}
		for seat := range puzzle.Hands {
			for left := 1 + random.IntN(4); left > 0 || puzzle.Hands[seat] == 0; left-- {
				take(seat, min(random.IntN(engine.NumRanks+2), engine.NumRanks-1-random.IntN(2)), 1+random.IntN(3)/2)
			}
		}
		requireAsMinimax(t, puzzle)
	}
}

func requireAsMinimax(t *testing.T, puzzle Puzzle) {
	m, game := newMinimax(puzzle)
	var winning []engine.Play
	for _, play := range m.moves(game) {
		if m.winsBy(game, play) {
			winning = append(winning, play)
		}
	}

	solution, err := Solve(t.Context(), puzzle, DefaultBudget)
	require.NoError(t, err)
	require.True(t, solution.Solved)
	require.Equal(t, winning, solution.WinningMoves, "%+v", puzzle)
	require.Equal(t, winning != nil, solution.Wins)
	requireSoundLine(t, m, game, solution)

	verdict, err := Decide(t.Context(), puzzle, DefaultBudget)
	require.NoError(t, err)
	require.True(t, verdict.Solved)
	require.Equal(t, solution.Wins, verdict.Wins)
	if verdict.Wins {
		require.Contains(t, winning, verdict.Move)
	}
}
