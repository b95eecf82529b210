package nn

// stripRows is how many rows are multiplied at once. One column of a strip
// fills a cache line.
const stripRows = 64

// evenByteBias is added to the weights in even bytes. A 16-bit word is then
// 256 × its odd weight + its even weight + the bias, so that the vector code
// multiplies both weights without unpacking them.
const evenByteBias = 128

// matrix holds 8-bit weights, strip after strip. The order within a strip is
// whichever makes the vector code's sums come out in row order.
type matrix struct {
	weights []byte
	scales  []float32 // one for each row, padded to whole strips
	columns int
}

// sparseMatrix keeps each column of a strip apart, so that a column whose value
// is 0 is never read.
type sparseMatrix struct{ matrix }

// denseMatrix interleaves its columns two by two, as the multiplying instruction
// takes them. It has width columns.
type denseMatrix struct{ matrix }

// sparsePlace and densePlace return which weight of a strip is in a byte of it.
func sparsePlace(at int) (row, column int) {
	half, lane, upper, word, odd := at>>5&1, at>>4&1, at>>3&1, at>>1&3, at&1
	return 32*half + 16*upper + 8*odd + 4*lane + word, at / stripRows
}

func densePlace(at int) (row, column int) {
	pair, register, lane, second, odd := at>>7, at>>5&3, at>>2&7, at>>1&1, at&1
	return 16*register + 8*odd + lane, 2*pair + second
}

// newMatrix rearranges signed weights that are stored row by row.
func newMatrix(byRow []byte, scales []float32, place func(at int) (row, column int)) matrix {
	rows, columns := len(scales), len(byRow)/len(scales)
	padded := (rows + stripRows - 1) / stripRows * stripRows
	m := matrix{weights: make([]byte, padded*columns), scales: make([]float32, padded), columns: columns}
	copy(m.scales, scales)
	for at := range stripRows * columns {
		row, column := place(at)
		bias := byte(evenByteBias * (1 - at%2))
		for first := 0; first < padded; first += stripRows {
			var weight byte
			if first+row < rows {
				weight = byRow[(first+row)*columns+column]
			}
			m.weights[first*columns+at] = weight + bias
		}
	}
	return m
}
