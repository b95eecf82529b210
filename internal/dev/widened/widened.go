// Package widened lets tests run the networks in the wild game, on the weights that
// training/widen.py makes of the one-deck ones. They are blind to wild cards in a hand,
// so they show that code works, and nothing about its strength.
package widened

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
	"github.com/doudizhu/doudizhu/internal/jsonio"
)

// Install gives the wild game networks until restore is called, as in
//
//	t.Cleanup(widened.Install())
//
// It changes the whole process, so that test must not be parallel.
func Install() (restore func()) {
	wild := must(engine.OneDeck().With(engine.Options{Wild: new(true)}))
	full, clumped := tuning.For(wild), tuning.For(must(wild.With(engine.Options{Shuffle: engine.ShuffleClumped})))
	before, restoreWeights := full.Networks, nn.Substitute(wild, bytes.NewReader(weights()))
	full.Networks, clumped.Networks = "widened", "widened"
	return func() {
		full.Networks, clumped.Networks = before, before
		restoreWeights()
	}
}

type tensor struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

// weights is the one-deck file with wider embeddings added at its end.
var weights = sync.OnceValue(func() []byte {
	file := must(io.ReadAll(nn.WeightsFor(engine.OneDeck())))
	headerEnd := 8 + binary.LittleEndian.Uint64(file)
	var tensors map[string]*tensor
	if err := json.Unmarshal(file[8:headerEnd], &tensors); err != nil {
		panic(err)
	}
	data := file[headerEnd:]
	for name, inputs := range map[string]int{"player.embed": wildPlayer, "judge.embed": wildJudge} {
		embed, start := tensors[name], len(data)
		for row := range embed.Shape[0] {
			data = append(data, widen(data[embed.Offsets[0]+row*embed.Shape[1]:][:embed.Shape[1]], inputs)...)
		}
		embed.Shape[1], embed.Offsets = inputs, [2]int{start, len(data)}
	}
	header := jsonio.Bytes(tensors)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header, data)
})

// The numbers of inputs.
const plainPlayer, wildPlayer, wildJudge = 864, 960, 1216

// block is a run of inputs, to which the wild game adds some.
type block struct{ plain, added int }

// widen moves each block of a row to its place in the wild game. New inputs weigh 0.
func widen(row []byte, inputs int) []byte {
	counts := func(levels int) block { return block{levels * engine.NumRanks, levels} }
	holding := []block{counts(4), {29, 29}}
	seat := []block{counts(4), {20, 0}, counts(3), {1, 0}, counts(3), {1, 0}}
	declined, rest := []block{{30, 0}}, []block{counts(2), {3 + 44 + 12, 15}}

	wide := make([]byte, inputs)
	move := func(to, from []byte, blocks []block) {
		for _, b := range blocks {
			copy(to, from[:b.plain])
			to, from = to[b.plain+b.added:], from[b.plain:]
		}
	}
	move(wide, row, slices.Concat(holding, holding, seat, seat, declined, seat, declined, rest))
	if inputs > wildPlayer {
		move(wide[wildPlayer:], row[plainPlayer:], slices.Concat(holding, holding))
	}
	return wide
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
