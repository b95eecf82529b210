//go:build !unix

package database

import "os"

func checkWritable(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return withoutPath(err)
	}
	return file.Close()
}
