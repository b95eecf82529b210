//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// The registers:
//
//	R0 values, R1 x, R2 activations left
//	V0, V1    eight activations
//	V16       floor in every lane
//	V17, V18  peaks
//	V19, V20  the eight sums of squares
//	V21       unit in every lane
//	V22       sums of the values

// LOAD_CLIPPED sets V0 and V1 to max(x, floor) of the next eight activations.
#define LOAD_CLIPPED \
	VLD1.P 32(R1), [V0.S4, V1.S4]; \
	FMAX(16, 0, 0);                \
	FMAX(16, 1, 1)

// MEASURE rounds each square before adding it, as the portable code does.
#define MEASURE(x, peaks, squares) \
	FABS(x, x);            \
	FMAX(x, peaks, peaks); \
	FMUL(x, x, x);         \
	FADD(x, squares, squares)

// ROUND divides, since multiplying by 1/unit would give other bits.
#define ROUND(x) \
	FDIV(21, x, x); \
	FCVTNS(x, x)

// func quantizeLayer(values *int16, squares *[8]float32, x *layer, floor, smallestPeak float32) (unit float32, sum int32)
TEXT ·quantizeLayer(SB), NOSPLIT, $0-40
	MOVWU floor+24(FP), R3
	VDUP  R3, V16.S4
	MOVWU smallestPeak+28(FP), R3
	VDUP  R3, V17.S4
	VDUP  R3, V18.S4
	VMOVI $0, V19.B16
	VMOVI $0, V20.B16
	MOVD  x+16(FP), R1
	MOVD  $const_width, R2

measure:
	LOAD_CLIPPED
	MEASURE(0, 17, 19)
	MEASURE(1, 18, 20)
	SUB  $8, R2
	CBNZ R2, measure

	MOVD squares+8(FP), R3
	VST1 [V19.S4, V20.S4], (R3)

	// unit = the highest peak / fullScale
	FMAX(18, 17, 17)
	FMAXV(17, 21)
	MOVW    $const_fullScale, R3
	SCVTFWS R3, F0
	FDIVS   F0, F21
	FMOVS   F21, unit+32(FP)
	VDUP    V21.S[0], V21.S4

	VMOVI $0, V22.B16
	MOVD  values+0(FP), R0
	MOVD  x+16(FP), R1
	MOVD  $const_width, R2

round:
	LOAD_CLIPPED
	ROUND(0)
	ROUND(1)
	VADD   V0.S4, V22.S4, V22.S4
	VADD   V1.S4, V22.S4, V22.S4
	VUZP1  V1.H8, V0.H8, V0.H8 // the low half of each int32
	VST1.P [V0.H8], 16(R0)
	SUB    $8, R2
	CBNZ   R2, round

	VADDV V22.S4, V22
	FMOVS F22, sum+36(FP)
	RET
