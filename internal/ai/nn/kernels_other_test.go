//go:build !(amd64 || arm64) || purego

package nn

import "testing"

var paths = []string{"portable"}

func usePath(testing.TB, string) {}
