//go:build unix

package database

import "golang.org/x/sys/unix"

// checkWritable does not open the file: closing a second handle would drop the
// locks that SQLite holds on it in this process.
func checkWritable(path string) error {
	return unix.Faccessat(unix.AT_FDCWD, path, unix.W_OK, unix.AT_EACCESS)
}
