package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The AVX-512 kernels read the same weights as the AVX2 ones, two registers' worth at a time.

// wideSums is one strip's sums. Each of its parts is two rowSums side by side.
type wideSums [2]rowSums

func newWideSums() (sums wideSums) {
	for i := range sums {
		sums[i] = rowSums{build.ZMM(), build.ZMM()}
		build.VPXORD(sums[i].whole, sums[i].whole, sums[i].whole)
		build.VPXORD(sums[i].odd, sums[i].odd, sums[i].odd)
	}
	return sums
}

func addSparse512() {
	build.TEXT("addSparse512", build.NOSPLIT, sparseSignature)
	build.Pragma("noescape")
	build.Doc("addSparse512 is addSparse for an even number of strips. Two at once hide the multiplier's delay.")
	dst, scales, strips := pointer("dst"), pointer("scales"), load("strips")
	values, offsets, pairs, stripBytes := load("values"), load("offsets"), load("pairs"), load("stripBytes")
	weights := [2]reg.Register{load("weights"), build.GP64()}
	bias, unit := spread(build.Param("bias"), build.ZMM()), spread(build.Param("unit"), build.ZMM())

	build.Label("strip")
	build.LEAQ(operand.Mem{Base: weights[0], Index: stripBytes, Scale: 1}, weights[1])
	sums := [2]wideSums{newWideSums(), newWideSums()}
	pair, twoValues, columns := build.GP64(), build.ZMM(), [2]reg.GPVirtual{build.GP64(), build.GP64()}
	build.XORQ(pair, pair)
	build.Label("pair")
	build.VPBROADCASTD(operand.Mem{Base: values, Index: pair, Scale: 4}, twoValues)
	for i, column := range columns {
		build.MOVL(operand.Mem{Base: offsets, Index: pair, Scale: 8, Disp: 4 * i}, column.As32())
	}
	for strip := range sums {
		first, second, lower := build.ZMM(), build.ZMM(), build.ZMM()
		build.VMOVDQU64(operand.Mem{Base: weights[strip], Index: columns[0], Scale: 1}, first)
		build.VMOVDQU64(operand.Mem{Base: weights[strip], Index: columns[1], Scale: 1}, second)
		build.VPUNPCKLWD(second, first, lower)
		build.VPUNPCKHWD(second, first, first)
		sums[strip][0].addWide(withOdd(lower), twoValues)
		sums[strip][1].addWide(withOdd(first), twoValues)
	}
	build.INCQ(pair)
	build.CMPQ(pair, pairs)
	build.JB(operand.LabelRef("pair"))

	for strip := range sums {
		at := 4 * stripRows * strip
		sums[strip].addTo(dst.Offset(at), scales.Offset(at), bias, unit, [4]int{0, 32, 16, 48})
	}
	build.LEAQ(operand.Mem{Base: weights[1], Index: stripBytes, Scale: 1}, weights[0])
	nextStrips(2, dst, scales, strips)
}

func addDense512() {
	build.TEXT("addDense512", build.NOSPLIT, "func("+matrixParameters+", values [4]*int16, biases [4]int32, units [4]float32)")
	build.Pragma("noescape")
	build.Doc("addDense512 is addDense for four vectors and four layers in a row, which share each reading of the weights.")
	dst, weights, scales, strips := pointer("dst"), pointer("weights"), pointer("scales"), load("strips")
	var values [groupSize]reg.Register
	for i := range values {
		values[i] = build.Load(build.Param("values").Index(i), build.GP64())
	}

	build.Label("strip")
	var sums [groupSize]wideSums
	for i := range sums {
		sums[i] = newWideSums()
	}
	pair := build.GP64()
	build.XORQ(pair, pair)
	build.Label("pair")
	var words [2][2]reg.VecVirtual
	for part := range words {
		whole := build.ZMM()
		build.VMOVDQU64(weights.Offset(part*wideBytes), whole)
		words[part] = withOdd(whole)
	}
	for i := range sums {
		twoValues := build.ZMM()
		build.VPBROADCASTD(operand.Mem{Base: values[i], Index: pair, Scale: 4}, twoValues)
		for part := range words {
			sums[i][part].addWide(words[part], twoValues)
		}
	}
	build.ADDQ(operand.U32(2*stripRows), weights.Base)
	build.INCQ(pair)
	build.CMPQ(pair, operand.U32(width/2))
	build.JB(operand.LabelRef("pair"))

	for i := range sums {
		bias, unit := spread(build.Param("biases").Index(i), build.ZMM()), spread(build.Param("units").Index(i), build.ZMM())
		sums[i].addTo(dst.Offset(4*width*i), scales, bias, unit, [4]int{0, 16, 32, 48})
	}
	nextStrips(1, dst, scales, strips)
}

// withOdd returns whole words of weights, and their odd weights alone.
func withOdd(words reg.VecVirtual) [2]reg.VecVirtual {
	odd := build.ZMM()
	build.VPSRAW(operand.U8(8), words, odd)
	return [2]reg.VecVirtual{words, odd}
}

func (s rowSums) addWide(words [2]reg.VecVirtual, twoValues reg.VecVirtual) {
	build.VPDPWSSD(twoValues, words[0], s.whole)
	build.VPDPWSSD(twoValues, words[1], s.odd)
}

// addTo adds the sums to dst. firstRows has the row at which each half of each part begins.
func (s wideSums) addTo(dst, scales operand.Mem, bias, unit reg.VecVirtual, firstRows [4]int) {
	for part := range s {
		sums := s[part].separate(bias, build.ZMM())
		for half, choice := range []operand.U8{0b01_00_01_00, 0b11_10_11_10} {
			rows, at := build.ZMM(), 4*firstRows[2*part+half]
			build.VSHUFI64X2(choice, sums[1], sums[0], rows)
			addScaled(dst.Offset(at), rows, scales.Offset(at), unit)
		}
	}
}

func dropZeros512() {
	const lanes = wideBytes / 4
	firstOffsets := build.GLOBL("firstOffsets", build.RODATA|build.NOPTR)
	for lane := range lanes {
		build.DATA(4*lane, operand.U32(lane*stripRows))
	}
	build.TEXT("dropZeros512", build.NOSPLIT, "func(values *int16, offsets *uint32) (kept int)")
	build.Pragma("noescape")
	build.Doc("dropZeros512 moves the values that are not 0 to the front, and lists their columns' offsets.")
	values, offsets, at, kept := load("values"), load("offsets"), build.GP64(), build.GP64()
	columns, stride := build.ZMM(), build.ZMM()
	build.VMOVDQU32(firstOffsets, columns)
	build.VPBROADCASTD(build.ConstData("offsetStride", operand.U32(lanes*stripRows)), stride)
	build.XORQ(at, at)
	build.XORQ(kept, kept)

	build.Label("sixteen")
	sixteen, keptColumns, nonzero, count := build.ZMM(), build.ZMM(), build.K(), build.GP64()
	build.VPMOVZXWD(operand.Mem{Base: values, Index: at, Scale: 2}, sixteen)
	build.VPTESTMD(sixteen, sixteen, nonzero)
	build.VPCOMPRESSD_Z(sixteen, nonzero, sixteen)
	build.VPCOMPRESSD_Z(columns, nonzero, keptColumns)
	build.VPMOVDW(sixteen, operand.Mem{Base: values, Index: kept, Scale: 2})
	build.VMOVDQU32(keptColumns, operand.Mem{Base: offsets, Index: kept, Scale: 4})
	build.KMOVW(nonzero, count.As32())
	build.POPCNTL(count.As32(), count.As32())
	build.ADDQ(count, kept)
	build.VPADDD(stride, columns, columns)
	build.ADDQ(operand.U8(lanes), at)
	build.CMPQ(at, operand.U32(width))
	build.JB(operand.LabelRef("sixteen"))
	build.VZEROUPPER()
	build.Store(kept, build.Return("kept"))
	build.RET()
}
