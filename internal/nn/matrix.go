package nn

import "encoding/binary"

// stripRows is how many rows are multiplied at once. One column of a strip
// fills a cache line, so a column whose input is 0 is never read.
const stripRows = 64

// lowByteBias is added to the weights in even bytes. A 16-bit word is then
// 256 × its odd weight + its even weight + the bias, so that the vector code
// multiplies two weights without unpacking them.
const lowByteBias = 128

// matrix holds 8-bit weights by strip, then by column, then as rowOfByte says.
type matrix struct {
	weights []byte
	scales  []float32 // one for each row, padded to whole strips
	columns int
}

// rowOfByte is the row of a strip that each byte of a column belongs to. The
// order is the one that makes the vector code's sums come out in row order.
var rowOfByte = func() (rows [stripRows]uint8) {
	for at := range rows {
		half, lane, upper, word, odd := at>>5, at>>4&1, at>>3&1, at>>1&3, at&1
		rows[at] = uint8(32*half + 16*upper + 8*odd + 4*lane + word)
	}
	return rows
}()

// newMatrix rearranges signed weights that are stored row by row.
func newMatrix(byRow []byte, scales []float32) matrix {
	rows, columns := len(scales), len(byRow)/len(scales)
	padded := (rows + stripRows - 1) / stripRows * stripRows
	m := matrix{weights: make([]byte, padded*columns), scales: make([]float32, padded), columns: columns}
	copy(m.scales, scales)
	for first := 0; first < padded; first += stripRows {
		strip := m.weights[first*columns:]
		for at, offset := range rowOfByte {
			row := first + int(offset)
			for column := range columns {
				var weight byte
				if row < rows {
					weight = byRow[row*columns+column]
				}
				if at%2 == 0 {
					weight += lowByteBias
				}
				strip[column*stripRows+at] = weight
			}
		}
	}
	return m
}

// addProductPortable adds m · v to dst. Each 64-bit multiplication serves two
// rows, 32 bits apart.
func (m *matrix) addProductPortable(dst []float32, v *vector) {
	const (
		twoBytes = 0xff<<32 | 0xff
		oddSigns = 0x8000800080008000 // biases the odd bytes as the even ones are
	)
	offsets, values := v.offsets[:v.length], v.values[:v.length]
	bias := uint64(v.sum) * lowByteBias * (1<<32 + 1)
	for first := 0; first < len(m.scales); first += stripRows {
		for at := 0; at < stripRows; at += 8 {
			weights := m.weights[first*m.columns+at:]
			a, b, c, d := -bias, -bias, -bias, -bias
			for i, offset := range offsets {
				eight := binary.LittleEndian.Uint64(weights[offset:uint(offset)+8:uint(offset)+8]) ^ oddSigns
				value := uint64(values[i])
				a += eight & twoBytes * value
				b += eight >> 8 & twoBytes * value
				c += eight >> 16 & twoBytes * value
				d += eight >> 24 & twoBytes * value
			}
			for i, both := range [...]uint64{a, b, c, d} {
				low := int32(both)
				m.addRow(dst, first+int(rowOfByte[at+i]), low, v.unit)
				m.addRow(dst, first+int(rowOfByte[at+i+4]), int32((both-uint64(low))>>32), v.unit)
			}
		}
	}
}

func (m *matrix) addRow(dst []float32, row int, sum int32, unit float32) {
	// The outer conversion forbids a fused multiply-add, which would round
	// differently on different processors.
	dst[row] += float32(float32(sum) * m.scales[row] * unit)
}
