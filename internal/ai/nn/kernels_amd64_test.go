//go:build !purego

package nn

import (
	"testing"

	"golang.org/x/sys/cpu"
)

// usePath makes the test run on the portable path or on the vector path.
func usePath(t testing.TB, path string) {
	if path == "avx2" && !cpu.X86.HasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	before := useAVX2
	useAVX2 = path == "avx2"
	t.Cleanup(func() { useAVX2 = before })
}
