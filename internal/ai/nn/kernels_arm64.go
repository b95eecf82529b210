//go:build !purego

package nn

// useNEON changes only in tests, since every 64-bit Arm processor that Go runs on has NEON.
var useNEON = true

func (m *sparseMatrix) addProduct(dst []float32, v *vector) {
	if !useNEON {
		m.addProductPortable(dst, v)
		return
	}
	rows := len(m.scales)
	addSparse(&dst[:rows][0], &m.weights[0], &m.scales[0], rows/stripRows, &v.values[0], v.sum*evenByteBias, v.unit,
		&v.offsets[0], v.length, m.columns*stripRows)
}

// addProducts adds m · group[i] to dst[i]. One vector's sums fill half of the
// registers, so the vectors take turns.
func (m *denseMatrix) addProducts(dst []layer, group []vector) {
	rows := len(m.scales)
	for i := range group {
		v := &group[i]
		if useNEON {
			addDense(&dst[i][:rows][0], &m.weights[0], &m.scales[0], rows/stripRows, &v.values[0], v.sum*evenByteBias, v.unit)
		} else {
			m.addProductPortable(dst[i][:], v)
		}
	}
}

func (v *vector) dropZeros() { v.dropZerosPortable() }

func (v *vector) quantize(x *layer, floor float32) (squares [8]float32) {
	if !useNEON {
		return v.quantizePortable(x, floor)
	}
	v.unit, v.sum = quantizeLayer(&v.values[0], &squares, x, floor, smallestPeak)
	return squares
}

// addSparse adds a sparseMatrix times a vector to dst. strips must be above 0.
//
//go:noescape
func addSparse(dst *float32, weights *byte, scales *float32, strips int, values *int16, bias int32, unit float32, offsets *uint32, length, stripBytes int)

// addDense adds a denseMatrix times a vector to dst. strips must be above 0.
//
//go:noescape
func addDense(dst *float32, weights *byte, scales *float32, strips int, values *int16, bias int32, unit float32)

// quantizeLayer rounds max(x, floor) to multiples of unit, the largest being fullScale of them.
//
//go:noescape
func quantizeLayer(values *int16, squares *[8]float32, x *layer, floor, smallestPeak float32) (unit float32, sum int32)
