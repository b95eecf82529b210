package nn

import "math"

// maxInputs is the number of inputs of the two-deck judge, which has the most.
const maxInputs = 1696

// fullScale is what the largest activation is rounded to. A row's sum is then
// at most width × 127 × fullScale, which fits in 32 bits.
const fullScale = math.MaxInt16

// vector is what a matrix is multiplied by: 16-bit values, each with the offset
// of its column in a strip. Columns that are not listed have the value 0.
type vector struct {
	values  [maxInputs]int16
	offsets [maxInputs]uint32
	length  int
	sum     int32   // of the values
	unit    float32 // what a value of 1 stands for
}

// layer is one position's activations.
type layer = [width]float32

var everyColumn = func() (offsets [width]uint32) {
	for column := range offsets {
		offsets[column] = uint32(column * stripRows)
	}
	return offsets
}()

// setNormalized makes v the layer divided by its root mean square.
func (v *vector) setNormalized(x *layer) {
	squares := v.quantize(x, -math.MaxFloat32)
	var total float64
	for _, part := range squares {
		total += float64(part)
	}
	v.unit /= float32(math.Sqrt(total/width + 1e-6))
	*(*[width]uint32)(v.offsets[:]), v.length = everyColumn, width
}

// setRectified makes v the positive activations of the layer.
func (v *vector) setRectified(x *layer) {
	v.quantize(x, 0)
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

// quantizePortable rounds max(x, floor) into v's values, and returns the sums of
// its squares in eight parts, as a vector register adds them.
func (v *vector) quantizePortable(x *layer, floor float32) (squares [8]float32) {
	peak := float32(smallestPeak)
	for i, value := range x {
		value = max(value, floor)
		peak = max(peak, value, -value)
		squares[i%8] += float32(value * value)
	}
	v.sum, v.unit = 0, peak/fullScale
	for i, value := range x {
		v.values[i] = int16(math.RoundToEven(float64(float32(max(value, floor) / v.unit))))
		v.sum += int32(v.values[i])
	}
	return squares
}

// addOne gives a column that is not listed yet the value 1.
func (v *vector) addOne(column int) {
	v.values[v.length], v.offsets[v.length] = 1, uint32(column*stripRows)
	v.length++
	v.sum++
}
