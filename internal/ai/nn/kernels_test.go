package nn

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func onEachPath(t *testing.T, test func(*testing.T)) {
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			usePath(t, path)
			test(t)
		})
	}
}

// checkProducts compares both kinds of matrix with a plain sum.
func checkProducts(t *testing.T, weights []byte, x *layer) {
	rows := len(weights) / width
	scales := slices.Repeat([]float32{0.5}, rows)
	var v vector
	check := func(addProduct func([]float32, *vector), values []int16) {
		var got, want layer
		for row := range rows {
			sum := 0
			for column, value := range values {
				sum += int(int8(weights[row*width+column])) * int(value)
			}
			got[row], want[row] = 1, 1+float32(float32(sum)*0.5*v.unit)
		}
		addProduct(got[:], &v)
		require.Equal(t, want, got)
	}

	v.setNormalized(x)
	dense := denseMatrix{newMatrix(weights, scales, densePlace)}
	for size := 1; size <= groupSize; size++ {
		for place := range size {
			check(func(dst []float32, v *vector) {
				group, layers := make([]vector, size), make([]layer, size)
				group[place], layers[place] = *v, layer(dst)
				dense.addProducts(layers, group)
				copy(dst, layers[place][:])
			}, v.values[:width])
		}
	}

	v.setRectified(x)
	values := make([]int16, width)
	for i, column := range setInputs(&v) {
		values[column] = v.values[i]
	}
	for column, value := range values {
		require.InDelta(t, max(x[column], 0), float32(value)*v.unit, float64(v.unit))
	}
	check((&sparseMatrix{newMatrix(weights, scales, sparsePlace)}).addProduct, values)
}

func TestProductIsExact(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for _, rows := range []int{8, 64, 416, width} {
			weights := make([]byte, rows*width)
			for i := range weights {
				weights[i] = byte(random.IntN(255) - 127)
			}
			for _, positives := range []int{0, 1, 2, 151, width} {
				var x layer
				for i, column := range random.Perm(width) {
					if x[column] = random.Float32() + 0.01; i >= positives {
						x[column] *= -1
					}
				}
				checkProducts(t, weights, &x)
			}
		}
	})
}

func TestLargestSumsDoNotOverflow(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		for _, weight := range []int8{127, -127} {
			for _, activation := range []float32{3, -3, 0} {
				x := (*layer)(slices.Repeat([]float32{activation}, width))
				checkProducts(t, slices.Repeat([]byte{byte(weight)}, stripRows*width), x)
			}
		}
	})
}

func TestPathsAgreeToTheLastBit(t *testing.T) {
	var portable []layer
	onEachPath(t, func(t *testing.T) {
		var outputs []layer
		for _, reference := range references(t) {
			position := StateOf(reference.game(t, 0))
			outputs = append(outputs, *new(workspace).runPlayer(&position, step{}))
		}
		if portable == nil {
			portable = outputs
		}
		require.True(t, slices.Equal(portable, outputs))
	})
}
