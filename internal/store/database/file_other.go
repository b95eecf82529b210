//go:build !unix

package database

import (
	"errors"
	"os"
)

func checkWritable(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return errors.Unwrap(err)
	}
	return file.Close()
}
