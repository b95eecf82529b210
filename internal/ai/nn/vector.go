package nn

import "math"

// maxInputs is the number of inputs of the two-deck judge, which has the most.
const maxInputs = 1696

// fullScale is what the largest activation is rounded to. A row's sum is then
// at most width × 127 × fullScale, which fits in 32 bits.
const fullScale = math.MaxInt16

// vector is what a matrix is multiplied by: 16-bit values. For a dense matrix it
// has every column's value. For a sparse one it lists those that are not 0, each
// with the offset of its column in a strip.
type vector struct {
	values  [maxInputs]int16
	offsets [maxInputs]uint32
	length  int
	sum     int32   // of the values
	unit    float32 // what a value of 1 stands for
}

// layer is one position's activations.
type layer = [width]float32

// setNormalized makes v the layer divided by its root mean square, for a dense
// matrix.
func (v *vector) setNormalized(x *layer) {
	squares := v.quantize(x, -math.MaxFloat32)
	var total float64
	for _, part := range squares {
		total += float64(part)
	}
	v.unit /= float32(math.Sqrt(total/width + 1e-6))
}

// setRectified makes v the positive activations of the layer, for a sparse matrix.
func (v *vector) setRectified(x *layer) {
	v.quantize(x, 0)
	v.dropZeros()
}

// dropZerosPortable turns a value for every column into a list of those above 0.
func (v *vector) dropZerosPortable() {
	kept := 0
	for column, value := range v.values[:width] {
		// Writing every value and counting some avoids a branch that cannot be predicted.
		v.values[kept], v.offsets[kept] = value, uint32(column*stripRows)
		kept += int(uint16(-value) >> 15)
	}
	v.length = kept
}

// smallestPeak keeps a layer of zeros from dividing by 0.
const smallestPeak = 1e-20

// addOne gives a column that is not listed yet the value 1.
func (v *vector) addOne(column int) {
	v.values[v.length], v.offsets[v.length] = 1, uint32(column*stripRows)
	v.length++
	v.sum++
}
