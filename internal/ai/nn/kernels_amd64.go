//go:build !purego

package nn

import "golang.org/x/sys/cpu"

// useAVX2 changes only in tests. GODEBUG=cpu.avx2=off turns it off.
var useAVX2 = cpu.X86.HasAVX2

func (m *sparseMatrix) addProduct(dst []float32, v *vector) {
	if !useAVX2 || v.length == 0 {
		m.addProductPortable(dst, v)
		return
	}
	v.values[v.length], v.offsets[v.length] = 0, 0 // completes the last pair
	rows := len(m.scales)
	addSparse(&dst[:rows][0], &m.weights[0], &m.scales[0], rows/stripRows, &v.values[0], v.sum*evenByteBias, v.unit,
		&v.offsets[0], (v.length+1)/2, m.columns*stripRows)
}

func (m *denseMatrix) addProduct(dst []float32, v *vector) {
	if !useAVX2 {
		m.addProductPortable(dst, v)
		return
	}
	rows := len(m.scales)
	addDense(&dst[:rows][0], &m.weights[0], &m.scales[0], rows/stripRows, &v.values[0], v.sum*evenByteBias, v.unit)
}

func (v *vector) quantize(x *layer, floor float32) (squares [8]float32) {
	if !useAVX2 {
		return v.quantizePortable(x, floor)
	}
	v.unit, v.sum = quantizeLayer(&v.values[0], &squares, x, floor, smallestPeak)
	return squares
}
