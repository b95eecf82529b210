//go:build !unix

package store

import "os"

func checkWritable(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return withoutPath(err)
	}
	return file.Close()
}

// syncFolder does nothing, since Windows cannot flush a folder.
func syncFolder(string) error { return nil }
