//go:build !purego

package nn

import "testing"

var paths = []string{"portable", "neon"}

// usePath makes the test run on the portable path or on the vector path.
func usePath(t testing.TB, path string) {
	useNEON = path == "neon"
	t.Cleanup(func() { useNEON = true })
}
