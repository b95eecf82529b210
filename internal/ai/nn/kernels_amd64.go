//go:build !purego

package nn

import "golang.org/x/sys/cpu"

// These change only in tests. GODEBUG=cpu.avx512vnni=off turns the second off, and cpu.avx2=off both.
var (
	useAVX2   = cpu.X86.HasAVX2
	useAVX512 = useAVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VNNI
)

func (m *sparseMatrix) addProduct(dst []float32, v *vector) {
	if !useAVX2 || v.length == 0 {
		m.addProductPortable(dst, v)
		return
	}
	v.values[v.length], v.offsets[v.length] = 0, 0 // completes the last pair
	rows := len(m.scales)
	add := addSparse
	if useAVX512 && rows%(2*stripRows) == 0 {
		add = addSparse512
	}
	add(&dst[:rows][0], &m.weights[0], &m.scales[0], rows/stripRows, &v.values[0], v.sum*evenByteBias, v.unit,
		&v.offsets[0], (v.length+1)/2, m.columns*stripRows)
}

// addProducts adds m · group[i] to dst[i].
func (m *denseMatrix) addProducts(dst []layer, group []vector) {
	if !useAVX512 || len(group) < groupSize {
		for i := range group {
			m.addProduct(dst[i][:], &group[i])
		}
		return
	}
	var values [groupSize]*int16
	var biases [groupSize]int32
	var units [groupSize]float32
	for i := range values {
		values[i], biases[i], units[i] = &group[i].values[0], group[i].sum*evenByteBias, group[i].unit
	}
	addDense512(&dst[:groupSize][0][0], &m.weights[0], &m.scales[0], len(m.scales)/stripRows, values, biases, units)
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

func (v *vector) dropZeros() {
	if !useAVX512 {
		v.dropZerosPortable()
		return
	}
	v.length = dropZeros512(&v.values[0], &v.offsets[0])
}
