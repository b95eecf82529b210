package solver

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

var endings = flag.Int("endings", 300, "random endings to compare with minimax, for each number of hands")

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
	for _, play := range m.Rules.AppendPlays(nil, g.hands[g.turn], g.toBeat) {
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
func randomPuzzle(random *rand.Rand, seats, cardsInAll int) Puzzle {
	rules, err := engine.OneDeck().With(engine.Options{Kickers: []string{engine.KickersStandard, engine.KickersDistinct}[random.IntN(2)]})
	if random.IntN(2) == 0 {
		rules, err = engine.TwoDeck().With(engine.Options{Kickers: []string{engine.KickersStandard, engine.KickersConsecutive}[random.IntN(2)]})
	}
	if err != nil {
		panic(err)
	}
	pack, span, clump := rules.PackCounts(), 8+random.IntN(8), 1+random.IntN(5)
	lowest := random.IntN(engine.NumRanks - span + 1)
	draw := func(size int) (hand engine.Counts) {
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
	for i, seat := range random.Perm(seats) {
		size := 1 + random.IntN(min(2*cardsInAll/(seats-i)-1, cardsInAll-(seats-i-1), 14))
		puzzle.Hands[seat], cardsInAll = draw(size), cardsInAll-size
		if rules.Decks() == 2 && random.IntN(3) == 0 {
			puzzle.BombLimit[seat], puzzle.BombsPlayed[seat] = uint8(1+random.IntN(2)), uint8(random.IntN(2))
		}
	}
	if plays := rules.AppendPlays(nil, draw(5), engine.Play{}); random.IntN(2) == 0 {
		puzzle.Against, puzzle.AgainstSeat = plays[random.IntN(len(plays))], 1+random.IntN(seats-1)
	}
	return puzzle
}

func TestAgreesWithMinimax(t *testing.T) {
	for seats := 2; seats <= engine.MaxSeats; seats++ {
		t.Run(fmt.Sprint(seats, " hands"), func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, uint64(seats)))
			for range *endings {
				requireAsMinimax(t, randomPuzzle(random, seats, 19))
			}
		})
	}
}

func TestAgreesWithMinimaxOnShuttles(t *testing.T) {
	random, presets := rand.New(rand.NewPCG(1, 8)), engine.Presets()
	for i := range *endings {
		rules := presets[i%len(presets)].Rules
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
