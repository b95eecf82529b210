package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rowSums is the sums of 16 rows, whose weights share eight 16-bit words. Taken
// whole, a word gives 256 × odd + even + bias; shifted, it gives the odd weight.
type rowSums struct{ whole, odd reg.VecVirtual }

func addStrips() {
	build.TEXT("addStrips", build.NOSPLIT,
		"func(dst *float32, weights *byte, scales *float32, strips, stripBytes int, offsets *uint32, values *int16, pairs int, bias int32, unit float32)")
	build.Pragma("noescape")
	build.Doc("addStrips adds a matrix times a vector to dst, two columns at a time. strips and pairs must be above 0.")
	dst, weights, scales := pointer("dst"), load("weights"), pointer("scales")
	strips, stripBytes := load("strips"), load("stripBytes")
	offsets, values, pairs := load("offsets"), load("values"), load("pairs")

	build.Label("strip")
	var sums [stripRows / 16]rowSums
	for i := range sums {
		sums[i] = rowSums{zeroed(), zeroed()}
	}
	pair, nextStrip := build.GP64(), build.GP64()
	build.XORQ(pair, pair)
	build.LEAQ(operand.Mem{Base: weights, Index: stripBytes, Scale: 1}, nextStrip)

	build.Label("pair")
	twoValues := build.YMM()
	build.VPBROADCASTD(operand.Mem{Base: values, Index: pair, Scale: 4}, twoValues)
	var columns [2]operand.Mem
	for i := range columns {
		offset := build.GP64()
		build.MOVL(operand.Mem{Base: offsets, Index: pair, Scale: 8, Disp: 4 * i}, offset.As32())
		columns[i] = operand.Mem{Base: weights, Index: offset, Scale: 1}
		// The processor cannot foresee which columns a sparse vector needs.
		build.PREFETCHT1(operand.Mem{Base: nextStrip, Index: offset, Scale: 1})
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

	bias, unit := broadcast("bias"), broadcast("unit")
	for i, sum := range sums {
		for j, rows := range sum.separate(bias) {
			at := (2*i + j) * registerBytes
			build.VCVTDQ2PS(rows, rows)
			build.VMULPS(scales.Offset(at), rows, rows)
			build.VMULPS(unit, rows, rows)
			build.VADDPS(dst.Offset(at), rows, rows)
			build.VMOVUPS(rows, dst.Offset(at))
		}
	}
	build.MOVQ(nextStrip, weights)
	build.ADDQ(operand.U32(4*stripRows), dst.Base)
	build.ADDQ(operand.U32(4*stripRows), scales.Base)
	build.DECQ(strips)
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
func (s rowSums) separate(bias reg.VecVirtual) [2]reg.VecVirtual {
	shifted := build.YMM()
	build.VPSLLD(operand.U8(8), s.odd, shifted)
	build.VPSUBD(shifted, s.whole, s.whole)
	build.VPSUBD(bias, s.whole, s.whole)
	return [2]reg.VecVirtual{s.whole, s.odd}
}
