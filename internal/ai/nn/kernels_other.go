//go:build !(amd64 || arm64) || purego

package nn

func (m *sparseMatrix) addProduct(dst []float32, v *vector) { m.addProductPortable(dst, v) }

func (m *denseMatrix) addProducts(dst []layer, group []vector) {
	for i := range group {
		m.addProductPortable(dst[i][:], &group[i])
	}
}

func (v *vector) dropZeros() { v.dropZerosPortable() }

func (v *vector) quantize(x *layer, floor float32) [8]float32 { return v.quantizePortable(x, floor) }
