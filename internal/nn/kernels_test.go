package nn

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

var paths = []string{"portable", "avx2"}

func onEachPath(t *testing.T, test func(*testing.T)) {
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			usePath(t, path)
			test(t)
		})
	}
}

func checkProduct(t *testing.T, weights []byte, rows int, v *vector) {
	m := newMatrix(weights, slices.Repeat([]float32{0.5}, rows))
	var got, want layer
	for row := range rows {
		sum := 0
		for i, offset := range v.offsets[:v.length] {
			sum += int(int8(weights[row*width+int(offset/stripRows)])) * int(v.values[i])
		}
		got[row], want[row] = 1, 1+float32(float32(sum)*0.5*v.unit)
	}
	m.addProduct(got[:], v)
	require.Equal(t, want, got)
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
				var v vector
				v.setRectified(&x)
				require.Equal(t, positives, v.length)
				checkProduct(t, weights, rows, &v)
				v.setNormalized(&x)
				checkProduct(t, weights, rows, &v)
			}
		}
	})
}

func TestLargestSumsDoNotOverflow(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		for _, weight := range []int8{127, -127} {
			for _, activation := range []float32{3, -3, 0} {
				var v vector
				v.setNormalized((*layer)(slices.Repeat([]float32{activation}, width)))
				require.EqualValues(t, activation/3*fullScale*width, v.sum)
				checkProduct(t, slices.Repeat([]byte{byte(weight)}, stripRows*width), stripRows, &v)
			}
		}
	})
}

func TestPathsAgreeToTheLastBit(t *testing.T) {
	outputs := map[string][]layer{}
	for _, path := range paths {
		usePath(t, path)
		for _, reference := range references(t) {
			position := PositionOf(reference.game(t, 0))
			outputs[path] = append(outputs[path], *new(workspace).runPlayer(&position, step{}))
		}
	}
	require.True(t, slices.Equal(outputs["portable"], outputs["avx2"]))
}
