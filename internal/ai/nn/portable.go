package nn

import (
	"encoding/binary"
	"math"
)

// The portable products read eight weights at once, and each 64-bit
// multiplication serves two of them, four bytes apart. Their results equal the
// vector code's to the last bit: sums are integers, and a float32(…) around
// each product forbids a fused multiply-add.
const (
	twoBytes = 0xff<<32 | 0xff
	oddSigns = 0x8000800080008000 // biases the odd bytes as the even ones are
)

// addProductPortable adds m · v to dst.
func (m *sparseMatrix) addProductPortable(dst []float32, v *vector) {
	for first := 0; first < len(m.scales); first += stripRows {
		for at := 0; at < stripRows; at += 8 {
			a, b, c, d := sumSparse(m.weights[first*m.columns+at:], v.offsets[:v.length], v.values[:v.length])
			for i, sums := range [...]uint64{a, b, c, d} {
				row, _ := sparsePlace(at + i)
				m.addRows(dst, v, sums, first+row, first+row+2)
			}
		}
	}
}

func sumSparse(weights []byte, offsets []uint32, values []int16) (a, b, c, d uint64) {
	values = values[:len(offsets)]
	for i, offset := range offsets {
		eight, value := binary.LittleEndian.Uint64(weights[offset:][:8])^oddSigns, uint64(values[i])
		a += eight & twoBytes * value
		b += eight >> 8 & twoBytes * value
		c += eight >> 16 & twoBytes * value
		d += eight >> 24 & twoBytes * value
	}
	return a, b, c, d
}

// addProductPortable adds m · v to dst.
func (m *denseMatrix) addProductPortable(dst []float32, v *vector) {
	for first := 0; first < len(m.scales); first += stripRows {
		strip := (*[stripRows * width]byte)(m.weights[first*width:])
		for at := 0; at < 2*stripRows; at += 8 {
			even, odd := sumDense(strip, uint(at), (*[width]int16)(v.values[:]))
			row, _ := densePlace(at)
			m.addRows(dst, v, even, first+row, first+row+1)
			m.addRows(dst, v, odd, first+row+8, first+row+9)
		}
	}
}

func sumDense(strip *[stripRows * width]byte, at uint, values *[width]int16) (even, odd uint64) {
	for column := uint(0); column < width-1; column += 2 {
		// The mask changes nothing, but spares the bounds check.
		from := (column*stripRows + at) & (stripRows*width - 8)
		eight := binary.LittleEndian.Uint64(strip[from:from+8]) ^ oddSigns
		first, second := uint64(values[column]), uint64(values[column+1])
		even += eight&twoBytes*first + eight>>16&twoBytes*second
		odd += eight>>8&twoBytes*first + eight>>24&twoBytes*second
	}
	return even, odd
}

// addRows takes the bias out of two rows' sums, and adds them to dst.
func (m *matrix) addRows(dst []float32, v *vector, sums uint64, lowRow, highRow int) {
	sums -= uint64(v.sum) * evenByteBias * (1<<32 + 1)
	low := int32(sums)
	high := int32((sums - uint64(low)) >> 32)
	dst[lowRow] += float32(float32(low) * m.scales[lowRow] * v.unit)
	dst[highRow] += float32(float32(high) * m.scales[highRow] * v.unit)
}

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
		v.values[i] = int16(math.RoundToEven(float64(max(value, floor) / v.unit)))
		v.sum += int32(v.values[i])
	}
	return squares
}
