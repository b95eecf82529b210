// Package sqlitedriver opens SQLite files with the driver that suits the build:
// SQLite's own C with cgo, and its translation into Go without.
package sqlitedriver

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"path/filepath"
	"strings"
)

// pragmas are those that one of the drivers cannot take in a URI.
//
// Without fullfsync, macOS leaves a commit in the drive's cache. A live game's page
// is written again with each move, so a long log is folded into the file for little
// more than a short one; this one reaches 32 MB.
const pragmas = "PRAGMA fullfsync = on; PRAGMA wal_autocheckpoint = 8000"

// Open returns a pool for the file at path. options is the query of a file: URI.
func Open(path, options string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	escaped := strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(filepath.ToSlash(absolute))
	return sql.OpenDB(connector("file:" + escaped + "?" + options)), nil
}

// connector is a URI. It sets up every connection, since a pool may replace one at any time.
type connector string

func (connector) Driver() driver.Driver { return sqliteDriver }

func (uri connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := sqliteDriver.Open(string(uri))
	if err != nil {
		return nil, err
	}
	if _, err := conn.(driver.ExecerContext).ExecContext(ctx, pragmas, nil); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}
