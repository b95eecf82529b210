package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/internal/archive"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

func importCommand(db *string) *cobra.Command {
	var collection, charset string
	command := &cobra.Command{
		Use:   "import [FILE...]",
		Short: "Read an export, or records in any form, from files or standard input",
		Long: "Read an export, or records in any form, from files or standard input.\n" +
			"Exported games keep their ids and listing. Any other record gets an id of its own, and is unlisted.\n" +
			"Importing twice adds nothing. A bad record is reported by its line, and does not stop the rest.",
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if command.Flags().Changed("collection") {
				if collection, err = wire.CleanCollection(collection); err != nil {
					return err
				}
			}
			encoding, err := replay.EncodingNamed(charset)
			if err != nil {
				return fmt.Errorf("--encoding: %w", err)
			}
			if len(paths) == 0 {
				paths = []string{standardStream}
			}
			size, err := sizeOfFiles(paths)
			if err != nil {
				return err
			}
			return withArchive(command, *db, store.Open, func(games *archive.Archive) error {
				return importFiles(command, &archive.Importer{Archive: games, Collection: collection, Encoding: encoding}, paths, size)
			})
		},
	}
	command.Flags().StringVar(&collection, "collection", "", "a secret label under which to file the records that are not from an export")
	command.Flags().StringVar(&charset, "encoding", "", "the files' encoding, such as gbk, big5 or windows-1252 (default: UTF-8, and else GBK with a warning)")
	return command
}

// sizeOfFiles finds a wrong name before anything is stored. The size is 0 if one
// of the files is a stream.
func sizeOfFiles(paths []string) (size int64, err error) {
	known := true
	for _, path := range paths {
		if path == standardStream {
			known = false
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return 0, fmt.Errorf("%s cannot be read: %w", path, errors.Unwrap(err))
		}
		if info.IsDir() {
			return 0, fmt.Errorf("%s is a folder; name the files in it", path)
		}
		size, known = size+info.Size(), known && info.Mode().IsRegular()
	}
	if !known {
		return 0, nil
	}
	return size, nil
}

func importFiles(command *cobra.Command, importer *archive.Importer, paths []string, size int64) (err error) {
	bar := newProgress(command, "importing (bytes)", size)
	for i := 0; i < len(paths) && err == nil; i++ {
		err = importFile(command, importer, paths[i], bar)
	}
	err = bar.end(err)
	fmt.Fprintf(command.OutOrStdout(), "%d games imported, %d there already, %d refused\n", importer.Added, importer.Present, importer.Refused)
	if err == nil && importer.Refused > 0 {
		return fmt.Errorf("%d of %d records were refused", importer.Refused, importer.Added+importer.Present+importer.Refused)
	}
	return err
}

func importFile(command *cobra.Command, importer *archive.Importer, path string, bar progress) error {
	name, in := "standard input", command.InOrStdin()
	if path != standardStream {
		file, err := os.Open(path)
		if err != nil {
			return fmt.Errorf("%s: %w; run it again to add the rest", path, errors.Unwrap(err))
		}
		defer file.Close()
		name, in = path, file
	}
	if err := importer.Read(command.Context(), io.TeeReader(in, bar.bar), bar.reportingTo(command.ErrOrStderr(), name+": ").Report); err != nil {
		return fmt.Errorf("%s: %w; run it again to add the rest", name, stopped(command.Context(), err))
	}
	return nil
}
