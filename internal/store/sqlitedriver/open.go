// Package sqlitedriver opens SQLite files with the driver that suits the build:
// SQLite's own C with cgo, and its translation into Go without.
package sqlitedriver

import (
	"database/sql"
	"path/filepath"
	"strings"
)

// Open returns a pool for the file at path. options is the query of a file: URI.
func Open(path, options string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	escaped := strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(filepath.ToSlash(absolute))
	return sql.Open(name, "file:"+escaped+"?"+options)
}
