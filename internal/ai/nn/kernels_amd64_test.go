//go:build !purego

package nn

import "testing"

var paths = []string{"portable", "avx2", "avx512"}

var hasAVX2, hasAVX512 = useAVX2, useAVX512

// usePath makes the test run on the portable path or on a vector path.
func usePath(t testing.TB, path string) {
	if path == "avx2" && !hasAVX2 || path == "avx512" && !hasAVX512 {
		t.Skip("this processor has no " + path)
	}
	useAVX2, useAVX512 = path != "portable", path == "avx512"
	t.Cleanup(func() { useAVX2, useAVX512 = hasAVX2, hasAVX512 })
}
