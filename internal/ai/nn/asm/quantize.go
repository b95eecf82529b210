package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func quantizeLayer() {
	build.TEXT("quantizeLayer", build.NOSPLIT,
		"func(values *int16, squares *[8]float32, x *[512]float32, floor, smallestPeak float32) (unit float32, sum int32)")
	build.Pragma("noescape")
	build.Doc("quantizeLayer rounds max(x, floor) to multiples of unit, the largest being 32767 of them.")
	values, squaresOut, x := load("values"), pointer("squares"), load("x")
	floor, peak, squares := broadcast("floor"), broadcast("smallestPeak"), zeroed()
	at := build.GP64()
	clipped := func(disp int) reg.VecVirtual {
		eight := build.YMM()
		build.VMAXPS(operand.Mem{Base: x, Index: at, Scale: 4, Disp: disp}, floor, eight)
		return eight
	}
	overLayer := func(label string, stride int, body func()) {
		build.XORQ(at, at)
		build.Label(label)
		body()
		build.ADDQ(operand.U8(stride), at)
		build.CMPQ(at, operand.U32(width))
		build.JB(operand.LabelRef(label))
	}

	magnitudeMask := constant("magnitudeMask", operand.U32(1<<31-1))
	overLayer("measure", 8, func() {
		eight := clipped(0)
		build.VANDPS(magnitudeMask, eight, eight)
		build.VMAXPS(eight, peak, peak)
		build.VMULPS(eight, eight, eight)
		build.VADDPS(eight, squares, squares)
	})
	build.VMOVUPS(squares, squaresOut)
	reduce(build.VMAXPS, peak)
	unit, sum := build.YMM(), zeroed()
	build.VDIVPS(constant("fullScale", operand.F32(fullScale)), peak, unit)

	overLayer("round", 16, func() {
		halves := [2]reg.VecVirtual{clipped(0), clipped(registerBytes)}
		for _, eight := range halves {
			build.VDIVPS(unit, eight, eight)
			build.VCVTPS2DQ(eight, eight)
			build.VPADDD(eight, sum, sum)
		}
		build.VPACKSSDW(halves[1], halves[0], halves[0])
		build.VPERMQ(operand.U8(0b11_01_10_00), halves[0], halves[0]) // packing works lane by lane
		build.VMOVDQU(halves[0], operand.Mem{Base: values, Index: at, Scale: 2})
	})
	reduce(build.VPADDD, sum)
	total := build.GP32()
	build.VMOVD(sum.AsX(), total)
	build.VZEROUPPER()
	build.Store(unit.AsX(), build.Return("unit"))
	build.Store(total, build.Return("sum"))
	build.RET()
}

// constant returns a register that has a 32-bit value in every lane.
func constant(name string, value operand.Constant) reg.VecVirtual {
	lanes := build.YMM()
	build.VBROADCASTSS(build.ConstData(name, value), lanes)
	return lanes
}

// reduce combines a register's eight lanes, and leaves the result in each.
func reduce(combine func(...operand.Op), lanes reg.VecVirtual) {
	other := build.YMM()
	build.VPERM2F128(operand.U8(1), lanes, lanes, other)
	combine(other, lanes, lanes)
	for _, swap := range []operand.U8{0b01_00_11_10, 0b10_11_00_01} {
		build.VPSHUFD(swap, lanes, other)
		combine(other, lanes, lanes)
	}
}
