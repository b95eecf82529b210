//go:build !cgo

package sqlitedriver

import _ "modernc.org/sqlite" // registers itself

const name = "sqlite"
