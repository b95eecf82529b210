//go:build unix

package store

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// checkWritable does not open the file: closing a second handle would drop the
// locks that SQLite holds on it in this process.
func checkWritable(path string) error {
	return unix.Faccessat(unix.AT_FDCWD, path, unix.W_OK, unix.AT_EACCESS)
}

// syncFolder puts a folder's new names on disk.
func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
