//go:build !amd64 || purego

package nn

func (m *sparseMatrix) addProduct(dst []float32, v *vector) { m.addProductPortable(dst, v) }

func (m *denseMatrix) addProduct(dst []float32, v *vector) { m.addProductPortable(dst, v) }

func (v *vector) quantize(x *layer, floor float32) [8]float32 { return v.quantizePortable(x, floor) }
