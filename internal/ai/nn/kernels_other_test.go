//go:build !amd64 || purego

package nn

import "testing"

func usePath(t testing.TB, path string) {
	if path != "portable" {
		t.Skip("this build has no vector code")
	}
}
