// Command asm writes the AVX2 and AVX-512 kernels of package nn. It is a module of its own
// so that the server does not depend on avo. Run it with go generate.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat package nn's constants.
const (
	width     = 512
	stripRows = 64
	groupSize = 4
	fullScale = 32767
)

// The sizes of a YMM register and of a ZMM register.
const (
	registerBytes = 32
	wideBytes     = 64
)

func main() {
	build.ConstraintExpr("!purego")
	addSparse()
	addDense()
	quantizeLayer()
	addSparse512()
	addDense512()
	dropZeros512()
	build.Generate()
}

func load(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func pointer(name string) operand.Mem { return operand.Mem{Base: load(name)} }

// broadcast returns a register that has a 32-bit parameter in every lane.
func broadcast(name string) reg.VecVirtual {
	return spread(build.Param(name), build.YMM())
}

func spread(parameter gotypes.Component, lanes reg.VecVirtual) reg.VecVirtual {
	resolved, err := parameter.Resolve()
	if err != nil {
		panic(err)
	}
	build.VBROADCASTSS(resolved.Addr, lanes)
	return lanes
}

func zeroed() reg.VecVirtual {
	register := build.YMM()
	build.VPXOR(register, register, register)
	return register
}
