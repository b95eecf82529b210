package nn

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func layerOf(activation func(column int) float32) (x layer) {
	for column := range x {
		x[column] = activation(column)
	}
	return x
}

// bitsOf tells apart what == does not, such as 0 and -0.
func bitsOf(numbers ...float32) []uint32 {
	bits := make([]uint32, len(numbers))
	for i, number := range numbers {
		bits[i] = math.Float32bits(number)
	}
	return bits
}

// hardLayers returns extreme layers, and random ones of many sizes.
func hardLayers(random *rand.Rand) []layer {
	var layers []layer
	for _, size := range []float64{0, math.SmallestNonzeroFloat32, smallestPeak, 1e-10, 1, 3, 1e10, 1e30} {
		for _, size := range []float64{size, -size} {
			layers = append(layers,
				layerOf(func(int) float32 { return float32(size) }),
				layerOf(func(int) float32 { return float32(size * random.NormFloat64()) }))
		}
	}
	// The peak is in each lane in turn. It makes the unit 1 or 7, so the rest lie halfway between two values.
	for lane := range 16 {
		unit := float32(1 + lane%2*6)
		x := layerOf(func(int) float32 { return unit * float32(random.IntN(2*fullScale)*2+1-2*fullScale) / 2 })
		x[lane*33] = unit * fullScale
		layers = append(layers, x)
	}
	return layers
}

func TestQuantizingHasThePortableBits(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		for i, x := range hardLayers(rand.New(rand.NewPCG(3, 4))) {
			for _, floor := range []float32{0, -math.MaxFloat32} {
				var got, want vector
				gotSquares, wantSquares := got.quantize(&x, floor), want.quantizePortable(&x, floor)
				require.Equal(t, bitsOf(wantSquares[:]...), bitsOf(gotSquares[:]...), "layer %d", i)
				require.True(t, want == got, "layer %d", i)
			}
		}
	})
}

// The scales and the starting values are random, so that a fused or reordered step shows.
func TestProductsHaveThePortableBits(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 6))
		normal := func(int) float32 { return float32(random.NormFloat64()) }
		for _, choices := range [][]int8{{-128}, {127}, {-128, -127, -65, -2, -1, 0, 1, 38, 127}} {
			const rows = 2 * stripRows
			weights, scales := make([]byte, rows*width), layerOf(normal)
			for i := range weights {
				weights[i] = byte(choices[random.IntN(len(choices))])
			}
			dense := denseMatrix{newMatrix(weights, scales[:rows], densePlace)}
			sparse := sparseMatrix{newMatrix(weights, scales[:rows], sparsePlace)}
			for i, x := range hardLayers(random) {
				start, group := layerOf(normal), make([]vector, 1)
				got, want, v := []layer{start}, start, &group[0]

				v.quantizePortable(&x, -math.MaxFloat32)
				dense.addProducts(got, group)
				dense.addProductPortable(want[:], v)
				require.Equal(t, bitsOf(want[:]...), bitsOf(got[0][:]...), "dense, layer %d", i)

				got[0], want = start, start
				v.setRectified(&x)
				sparse.addProduct(got[0][:], v)
				sparse.addProductPortable(want[:], v)
				require.Equal(t, bitsOf(want[:]...), bitsOf(got[0][:]...), "sparse, layer %d", i)
			}
		}
	})
}

// shippedOutputs is the SHA-256 of all four networks' outputs for the reference
// positions, as recorded on amd64. Only new weights or positions may change it.
const shippedOutputs = "56f8dc8a5baad5c14e4176733860ae7abf7a182db512b2270311837db6528eb8"

func TestOutputsAreTheSameOnEveryProcessor(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		w, hash := new(workspace), sha256.New()
		for _, reference := range references(t, "one-deck", "two-deck") {
			position := StateOf(reference.game(t, 0))
			model := modelFor(position.cards.Rules)
			outputs := w.runPlayer(&position, step{})[:len(model.player().headBias)]
			require.NoError(t, binary.Write(hash, binary.LittleEndian, outputs))

			position.writeJudgeInputs(&w.vector, step{})
			model.judge().start(w, 0)
			outputs = model.judge().finish(w, 1)[0][:len(model.judge().headBias)]
			require.NoError(t, binary.Write(hash, binary.LittleEndian, outputs))
		}
		require.Equal(t, shippedOutputs, hex.EncodeToString(hash.Sum(nil)))
	})
}
