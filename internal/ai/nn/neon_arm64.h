// The Advanced SIMD instructions that Go's assembler lacks. All are in ARMv8.0.
// Operands are the numbers of V registers, with the destination last, as in Go.
// go tool objdump shows what a WORD came to.

#define ENCODE(opcode, m, n, d) WORD $((opcode) | (m)<<16 | (n)<<5 | (d))

// d.4S += the low (SMLAL) or high (SMLAL2) four of n.8H × m.H[lane], signed.
// m must be below 16, and lane below 4.
#define SMLAL(m, lane, n, d)  ENCODE(0x0f402000 | (lane)<<20, m, n, d)
#define SMLAL2(m, lane, n, d) ENCODE(0x4f402000 | (lane)<<20, m, n, d)

// d.8H = n.8H >> bits, signed.
#define SSHR(bits, n, d) ENCODE(0x4f000400, 32-(bits), n, d)

// d.4S -= n.4S × m.4S
#define MLS(m, n, d) ENCODE(0x6ea09400, m, n, d)

// These work on four float32s.
#define FADD(m, n, d) ENCODE(0x4e20d400, m, n, d)
#define FMUL(m, n, d) ENCODE(0x6e20dc00, m, n, d)
#define FDIV(m, n, d) ENCODE(0x6e20fc00, m, n, d) // n / m
#define FMAX(m, n, d) ENCODE(0x4e20f400, m, n, d)
#define FABS(n, d)    ENCODE(0x4ea0f800, 0, n, d)
#define FMAXV(n, d)   ENCODE(0x6e30f800, 0, n, d) // the largest lane, into lane 0
#define SCVTF(n, d)   ENCODE(0x4e21d800, 0, n, d) // from int32
#define FCVTNS(n, d)  ENCODE(0x4e21a800, 0, n, d) // to the nearest int32, ties to even
