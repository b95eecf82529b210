package solver

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

// dealt returns puzzles with hands of the given sizes from a shuffled pack, the
// first hand being the landlord's.
func dealt(rules engine.Rules, count int, sizes ...int) []Puzzle {
	random := rand.New(rand.NewPCG(7, uint64(sizes[0])))
	puzzles := make([]Puzzle, count)
	for i := range puzzles {
		pack := random.Perm(rules.Pack().Len())
		puzzles[i] = Puzzle{Rules: rules, Hands: make([]engine.Counts, len(sizes))}
		for seat, size := range sizes {
			for _, card := range pack[:size] {
				puzzles[i].Hands[seat] += engine.CountsOf(rules.RankOf(engine.Card(card)), 1)
			}
			pack = pack[size:]
		}
	}
	return puzzles
}

// BenchmarkSolve starts each solve with no memory from the last, so B/op is all
// that one takes.
func BenchmarkSolve(b *testing.B) {
	for _, bench := range []struct {
		name    string
		puzzles []Puzzle
	}{
		{"classic", []Puzzle{classic}},
		{"2x17", dealt(engine.OneDeck(), 20, 17, 17)},
		{"3x12", dealt(engine.OneDeck(), 20, 12, 12, 12)},
		{"whole-deal", dealt(engine.OneDeck(), 20, 20, 17, 17)},
		{"3x12-wild", dealt(wildRules(b, engine.Ten), 20, 12, 12, 12)},
		{"4x10", dealt(engine.TwoDeck(), 20, 10, 10, 10, 10)},
		{"out-of-budget", []Puzzle{enormous}},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.ReportAllocs()
			var tally tally
			for b.Loop() {
				for _, puzzle := range bench.puzzles {
					b.StopTimer()
					runtime.GC() // two collections empty a sync.Pool
					runtime.GC()
					b.StartTimer()
					solution, err := Solve(b.Context(), puzzle, DefaultBudget)
					require.NoError(b, err)
					tally.add(solution.Solved, solution.Positions)
				}
			}
			tally.report(b)
		})
	}
}

func BenchmarkDecide(b *testing.B) {
	puzzles := dealt(engine.OneDeck(), 200, 8, 8, 8)
	b.ReportAllocs()
	var tally tally
	for b.Loop() {
		for _, puzzle := range puzzles {
			verdict, err := Decide(b.Context(), puzzle, 20_000)
			require.NoError(b, err)
			tally.add(verdict.Solved, verdict.Positions)
		}
	}
	tally.report(b)
}

type tally struct{ puzzles, solved, positions float64 }

func (t *tally) add(solved bool, positions int) {
	t.puzzles++
	t.positions += float64(positions)
	if solved {
		t.solved++
	}
}

func (t *tally) report(b *testing.B) {
	b.ReportMetric(1000*b.Elapsed().Seconds()/t.puzzles, "ms/puzzle")
	b.ReportMetric(t.positions/t.puzzles, "positions/puzzle")
	b.ReportMetric(t.positions/b.Elapsed().Seconds(), "positions/s")
	b.ReportMetric(100*t.solved/t.puzzles, "%solved")
}
