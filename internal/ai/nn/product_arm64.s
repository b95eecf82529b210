//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// Both products sum one strip at a time, in the same registers:
//
//	R0 dst, R1 weights, R2 scales, R3 strips left, R4 values
//	V0       the values of the columns at hand
//	V1–V8    scratch
//	V13      256 in every lane
//	V14      -bias
//	V15      unit
//	V16–V31  the sums of the strip's 64 rows, in order
//
// A 16-bit word holds the weights of two rows, eight apart, so their sums are
// two registers apart. Taken whole, the word is 256 × odd + even + evenByteBias;
// shifted, it is the odd weight.

// SET_CONSTANTS takes the bias in R5 and the unit in R6.
#define SET_CONSTANTS \
	NEGW R5, R5;      \
	VDUP R5, V14.S4;  \
	VDUP R6, V15.S4;  \
	MOVW $256, R5;    \
	VDUP R5, V13.S4

// START_16_ROWS starts the sums of whole words at -bias, and the others at 0.
#define START_16_ROWS(a, b, c, d) \
	VMOV  V14.B16, a.B16; \
	VMOV  V14.B16, b.B16; \
	VMOVI $0, c.B16;      \
	VMOVI $0, d.B16

#define START_STRIP \
	START_16_ROWS(V16, V17, V18, V19); \
	START_16_ROWS(V20, V21, V22, V23); \
	START_16_ROWS(V24, V25, V26, V27); \
	START_16_ROWS(V28, V29, V30, V31)

// ADD_WORDS multiplies eight words by V0.H[lane]. The first four go to the sums
// in low and low+2, and the last four to those in high and high+2.
#define ADD_WORDS(words, lane, low, high) \
	SSHR(8, words, 8);            \
	SMLAL(0, lane, words, low);   \
	SMLAL2(0, lane, words, high); \
	SMLAL(0, lane, 8, low+2);     \
	SMLAL2(0, lane, 8, high+2)

// ADD_SCALED adds sums × scales × unit to total. It rounds after each step, as
// the portable code does, which a fused multiply-add would not.
#define ADD_SCALED(sums, scales, total) \
	SCVTF(sums, sums);        \
	FMUL(scales, sums, sums); \
	FMUL(15, sums, sums);     \
	FADD(sums, total, total)

// FINISH_16_ROWS takes the odd rows out of the whole words' sums, and adds all
// to dst. The whole words' sums may have wrapped round, but the rest is exact.
#define FINISH_16_ROWS(sums) \
	MLS(13, sums+2, sums);                        \
	MLS(13, sums+3, sums+1);                      \
	VLD1.P 64(R2), [V1.S4, V2.S4, V3.S4, V4.S4];  \
	VLD1   (R0), [V5.S4, V6.S4, V7.S4, V8.S4];    \
	ADD_SCALED(sums, 1, 5);                       \
	ADD_SCALED(sums+1, 2, 6);                     \
	ADD_SCALED(sums+2, 3, 7);                     \
	ADD_SCALED(sums+3, 4, 8);                     \
	VST1.P [V5.S4, V6.S4, V7.S4, V8.S4], 64(R0)

#define FINISH_STRIP \
	FINISH_16_ROWS(16); \
	FINISH_16_ROWS(20); \
	FINISH_16_ROWS(24); \
	FINISH_16_ROWS(28)

// func addSparse(dst *float32, weights *byte, scales *float32, strips int, values *int16, bias int32, unit float32, offsets *uint32, length, stripBytes int)
TEXT ·addSparse(SB), NOSPLIT, $0-72
	MOVD  dst+0(FP), R0
	MOVD  weights+8(FP), R1
	MOVD  scales+16(FP), R2
	MOVD  strips+24(FP), R3
	MOVW  bias+40(FP), R5
	MOVWU unit+44(FP), R6
	MOVD  stripBytes+64(FP), R7
	SET_CONSTANTS

strip:
	START_STRIP
	MOVD values+32(FP), R4
	MOVD offsets+48(FP), R5
	MOVD length+56(FP), R6
	CBZ  R6, finish

column:
	VLD1R.P 2(R4), [V0.H4]
	MOVWU.P 4(R5), R8
	ADD     R1, R8
	VLD1    (R8), [V1.H8, V2.H8, V3.H8, V4.H8]

	// The rows are in the order of sparsePlace.
	ADD_WORDS(1, 0, 16, 20)
	ADD_WORDS(2, 0, 17, 21)
	ADD_WORDS(3, 0, 24, 28)
	ADD_WORDS(4, 0, 25, 29)
	SUB  $1, R6
	CBNZ R6, column

finish:
	FINISH_STRIP
	ADD  R7, R1
	SUB  $1, R3
	CBNZ R3, strip
	RET

// ADD_PAIR adds 16 rows of two columns. VLD2 parts the words that densePlace
// interleaves.
#define ADD_PAIR(sums) \
	VLD2.P 32(R1), [V1.H8, V2.H8]; \
	ADD_WORDS(1, 0, sums, sums+1); \
	ADD_WORDS(2, 1, sums, sums+1)

// func addDense(dst *float32, weights *byte, scales *float32, strips int, values *int16, bias int32, unit float32)
TEXT ·addDense(SB), NOSPLIT, $0-48
	MOVD  dst+0(FP), R0
	MOVD  weights+8(FP), R1
	MOVD  scales+16(FP), R2
	MOVD  strips+24(FP), R3
	MOVW  bias+40(FP), R5
	MOVWU unit+44(FP), R6
	SET_CONSTANTS

strip:
	START_STRIP
	MOVD values+32(FP), R4
	MOVD $(const_width/2), R6

pair:
	FMOVS.P 4(R4), F0 // two values
	ADD_PAIR(16)
	ADD_PAIR(20)
	ADD_PAIR(24)
	ADD_PAIR(28)
	SUB  $1, R6
	CBNZ R6, pair

	FINISH_STRIP
	SUB  $1, R3
	CBNZ R3, strip
	RET
