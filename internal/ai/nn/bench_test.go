package nn

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/engine"
)

func referencePositions(t testing.TB, rules engine.Rules) []State {
	name := rules.Name()
	if rules.Wild() {
		name = "widened"
	}
	var positions []State
	for _, reference := range references(t, name) {
		positions = append(positions, reference.state(t, 0))
	}
	return positions
}

// weightsRead returns how many bytes of weights one run of the player reads, on
// average over the positions.
func weightsRead(positions []State) int64 {
	player, w, total := modelFor(positions[0].cards.Rules).player(), new(workspace), 0
	for _, position := range positions {
		position.writePlayerInputs(&w.vector, step{})
		total += w.vector.length*width + len(player.head.weights)
		player.start(w, 0)
		for block := range player.up {
			player.runBlock(w, 1, block)
			total += (width + w.vector.length) * width
		}
	}
	return int64(total / len(positions))
}

func benchmarkEach(b *testing.B, run func(*testing.B, []State)) {
	for _, rules := range everyGame(b) {
		name := rules.Name()
		if rules.Wild() {
			name = "wild"
		}
		for _, path := range paths {
			b.Run(name+"/"+path, func(b *testing.B) {
				usePath(b, path)
				b.ReportAllocs()
				run(b, referencePositions(b, rules))
			})
		}
	}
}

// BenchmarkPlayer is one evaluation, from the position to the outputs. Its MB/s
// counts the weights read; compare it with BenchmarkMemoryBandwidth.
func BenchmarkPlayer(b *testing.B) {
	benchmarkEach(b, func(b *testing.B, positions []State) {
		b.SetBytes(weightsRead(positions))
		w := new(workspace)
		for i := 0; b.Loop(); i++ {
			w.runPlayer(&positions[i%len(positions)], step{})
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	benchmarkEach(b, func(b *testing.B, positions []State) {
		Judge(positions[0])
		for i := 0; b.Loop(); i++ {
			Judge(positions[i%len(positions)])
		}
	})
}

func BenchmarkJudgeBatch(b *testing.B) {
	benchmarkEach(b, func(b *testing.B, positions []State) {
		positions = slices.Repeat(positions, batchSize)
		Judge(positions[0])
		for b.Loop() {
			Judge(positions...)
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(positions)), "ns/position")
	})
}

// BenchmarkMemoryBandwidth only reads memory of the one-deck player's size, with
// the standard library's vector code.
func BenchmarkMemoryBandwidth(b *testing.B) {
	player := modelFor(engine.OneDeck()).player()
	memory := bytes.Repeat([]byte{1}, len(player.embed.weights)+2*len(player.up)*width*width+len(player.head.weights))
	b.SetBytes(int64(len(memory)))
	for b.Loop() {
		if !bytes.Equal(memory[:len(memory)/2], memory[len(memory)/2:]) {
			b.Fatal("the memory changed")
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		openTensors(WeightsFor(engine.TwoDeck())).network("judge")
	}
}

func TestEvaluationDoesNotAllocate(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		for _, rules := range everyGame(t) {
			position, w := referencePositions(t, rules)[1], new(workspace)
			require.Zero(t, testing.AllocsPerRun(5, func() { w.runPlayer(&position, step{}) }))
		}
	})
}

// BenchmarkPlayOn is whole play-outs in batches, as a search runs them.
func BenchmarkPlayOn(b *testing.B) {
	benchmarkEach(b, func(b *testing.B, positions []State) {
		runs := 0
		for b.Loop() {
			var players Players
			players.PlayOn(slices.Clone(positions), 8)
			runs += players.Runs
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(runs), "ns/run")
	})
}
