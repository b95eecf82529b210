package nn

import (
	"math"
	"slices"
	"sync"

	"github.com/doudizhu/doudizhu/engine"
)

// width is the number of activations in each layer.
const width = 512

// The rows of the heads.
const (
	playerValue   = 352 // the rows before it are the actions' logits
	playerHolders = 354
	judgeValue    = 0
)

// batchSize is how many positions go through a layer together, while its matrix
// is in the processor's cache.
const batchSize = 32

// groupSize is how many positions can share one reading of a dense matrix.
const groupSize = 4

// network is a stack of residual blocks between an embedding and a head.
type network struct {
	embed            sparseMatrix
	up               []denseMatrix
	down             []sparseMatrix
	head             denseMatrix
	upBias, headBias []float32
	// readsBombLimits is whether it was trained with the inputs for bomb_limit. Others need them 0.
	readsBombLimits bool
}

// workspace is the memory of one batch.
type workspace struct {
	vector         vector
	group          [groupSize]vector
	stream, hidden [batchSize]layer
	plays          []engine.Play
	questions      [batchSize]question
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// start makes the inputs in w.vector the batch's position number i.
func (n *network) start(w *workspace, i int) {
	w.stream[i] = layer{}
	n.embed.addProduct(w.stream[i][:], &w.vector)
}

// finish returns the outputs for the first count positions. They are part of w.
func (n *network) finish(w *workspace, count int) []layer {
	for block := range n.up {
		n.runBlock(w, count, block)
	}
	w.project(count, &n.head, n.headBias)
	return w.hidden[:count]
}

func (n *network) runBlock(w *workspace, count, block int) {
	w.project(count, &n.up[block], n.upBias[block*width:][:width])
	for i := range count {
		w.vector.setRectified(&w.hidden[i])
		n.down[block].addProduct(w.stream[i][:], &w.vector)
	}
}

// project sets each hidden layer to m · norm(stream) + bias.
func (w *workspace) project(count int, m *denseMatrix, bias []float32) {
	for first := 0; first < count; first += groupSize {
		group := w.group[:min(groupSize, count-first)]
		for i := range group {
			copy(w.hidden[first+i][:], bias)
			group[i].setNormalized(&w.stream[first+i])
		}
		m.addProducts(w.hidden[first:], group)
	}
}

// Value is how a game is expected to end for the landlord.
type Value struct {
	// Win is the landlord's chance to win.
	Win float64
	// Reward is the mean of ±(1 + doubling bombs / 2), by the default rules.
	// A bomb counts once whatever its grade.
	Reward float64
}

// WinFor returns the chance of the side that seat plays on.
func (v Value) WinFor(seat, landlord int) float64 {
	if seat == landlord {
		return v.Win
	}
	return 1 - v.Win
}

func valueAt(outputs *layer, row int) Value {
	return Value{Reward: float64(outputs[row]), Win: 1 / (1 + math.Exp(-float64(outputs[row+1])))}
}

// softmax turns logits into probabilities, in place.
func softmax(values []float64) {
	highest, total := slices.Max(values), 0.0
	for i, logit := range values {
		values[i] = math.Exp(logit - highest)
		total += values[i]
	}
	for i := range values {
		values[i] /= total
	}
}
