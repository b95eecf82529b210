//go:build !cgo

package sqlitedriver

import "modernc.org/sqlite"

var sqliteDriver = &sqlite.Driver{}
