//go:build cgo

package sqlitedriver

import "github.com/mattn/go-sqlite3"

var sqliteDriver = &sqlite3.SQLiteDriver{}
