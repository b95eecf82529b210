package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rowSums is the sums of 16 rows, whose weights share eight 16-bit words. Taken
// whole, a word gives 256 × odd + even + bias; shifted, it gives the odd weight.
type rowSums struct{ whole, odd reg.VecVirtual }

type stripSums [stripRows / 16]rowSums

const (
	matrixParameters = "dst *float32, weights *byte, scales *float32, strips int"
	sharedParameters = matrixParameters + ", values *int16, bias int32, unit float32"
	sparseSignature  = "func(" + sharedParameters + ", offsets *uint32, pairs, stripBytes int)"
)

func addSparse() {
	build.TEXT("addSparse", build.NOSPLIT, sparseSignature)
	build.Pragma("noescape")
	build.Doc("addSparse adds a sparseMatrix times a vector to dst. strips and pairs must be above 0.")
	weights, values := load("weights"), load("values")
	offsets, pairs, stripBytes := load("offsets"), load("pairs"), load("stripBytes")
	overStrips(func(sums stripSums) {
		pair, twoValues := build.GP64(), build.YMM()
		build.XORQ(pair, pair)
		build.Label("pair")
		build.VPBROADCASTD(operand.Mem{Base: values, Index: pair, Scale: 4}, twoValues)
		var columns [2]operand.Mem
		for i := range columns {
			offset := build.GP64()
			build.MOVL(operand.Mem{Base: offsets, Index: pair, Scale: 8, Disp: 4 * i}, offset.As32())
			columns[i] = operand.Mem{Base: weights, Index: offset, Scale: 1}
		}
		for half := range 2 {
			first, second, lower := build.YMM(), build.YMM(), build.YMM()
			build.VMOVDQU(columns[0].Offset(half*registerBytes), first)
			build.VMOVDQU(columns[1].Offset(half*registerBytes), second)
			build.VPUNPCKLWD(second, first, lower)
			build.VPUNPCKHWD(second, first, first)
			sums[2*half].add(lower, twoValues)
			sums[2*half+1].add(first, twoValues)
		}
		build.INCQ(pair)
		build.CMPQ(pair, pairs)
		build.JB(operand.LabelRef("pair"))
		build.ADDQ(stripBytes, weights)
	})
}

func addDense() {
	build.TEXT("addDense", build.NOSPLIT, "func("+sharedParameters+")")
	build.Pragma("noescape")
	build.Doc("addDense adds a denseMatrix times a vector to dst. strips must be above 0.")
	weights, values := pointer("weights"), load("values")
	overStrips(func(sums stripSums) {
		pair, twoValues := build.GP64(), build.YMM()
		build.XORQ(pair, pair)
		build.Label("pair")
		build.VPBROADCASTD(operand.Mem{Base: values, Index: pair, Scale: 4}, twoValues)
		for i, sum := range sums {
			words := build.YMM()
			build.VMOVDQU(weights.Offset(i*registerBytes), words)
			sum.add(words, twoValues)
		}
		build.ADDQ(operand.U32(2*stripRows), weights.Base)
		build.INCQ(pair)
		build.CMPQ(pair, operand.U32(width/2))
		build.JB(operand.LabelRef("pair"))
	})
}

// overStrips writes the rest of a product around the code that sums one strip.
func overStrips(sumStrip func(stripSums)) {
	dst, scales, strips := pointer("dst"), pointer("scales"), load("strips")
	build.Label("strip")
	var sums stripSums
	for i := range sums {
		sums[i] = rowSums{zeroed(), zeroed()}
	}
	sumStrip(sums)

	bias, unit := broadcast("bias"), broadcast("unit")
	for i, sum := range sums {
		for j, rows := range sum.separate(bias, build.YMM()) {
			at := (2*i + j) * registerBytes
			addScaled(dst.Offset(at), rows, scales.Offset(at), unit)
		}
	}
	nextStrips(1, dst, scales, strips)
}

// addScaled adds sums × scales × unit to dst.
func addScaled(dst operand.Mem, sums reg.VecVirtual, scales operand.Mem, unit reg.VecVirtual) {
	build.VCVTDQ2PS(sums, sums)
	build.VMULPS(scales, sums, sums)
	build.VMULPS(unit, sums, sums)
	build.VADDPS(dst, sums, sums)
	build.VMOVUPS(sums, dst)
}

// nextStrips moves on by n strips, or returns if none is left.
func nextStrips(n uint32, dst, scales operand.Mem, strips reg.Register) {
	build.ADDQ(operand.U32(4*stripRows*n), dst.Base)
	build.ADDQ(operand.U32(4*stripRows*n), scales.Base)
	build.SUBQ(operand.U32(n), strips)
	build.JNZ(operand.LabelRef("strip"))
	build.VZEROUPPER()
	build.RET()
}

// add multiplies the interleaved words of two columns by their values.
func (s rowSums) add(words, twoValues reg.VecVirtual) {
	odd := build.YMM()
	build.VPSRAW(operand.U8(8), words, odd)
	build.VPMADDWD(twoValues, words, words)
	build.VPMADDWD(twoValues, odd, odd)
	build.VPADDD(words, s.whole, s.whole)
	build.VPADDD(odd, s.odd, s.odd)
}

// separate returns the sums of the even rows and of the odd ones. The whole
// words' sum may have wrapped round, but the difference is exact.
func (s rowSums) separate(bias, shifted reg.VecVirtual) [2]reg.VecVirtual {
	build.VPSLLD(operand.U8(8), s.odd, shifted)
	build.VPSUBD(shifted, s.whole, s.whole)
	build.VPSUBD(bias, s.whole, s.whole)
	return [2]reg.VecVirtual{s.whole, s.odd}
}
