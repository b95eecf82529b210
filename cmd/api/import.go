package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/table"
	"github.com/doudizhu/doudizhu/replay"
)

func importCommand(db *string) *cobra.Command {
	var collection string
	command := &cobra.Command{
		Use:   "import [FILE...]",
		Short: "Read an export, or records in any form, from files or standard input",
		Long: "Read an export, or records in any form, from files or standard input.\n" +
			"Exported games keep their ids and listing. Any other record gets an id of its own, and is unlisted.\n" +
			"Importing twice adds nothing. A bad record is reported by its line, and does not stop the rest.",
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if command.Flags().Changed("collection") {
				if collection, err = table.CleanCollection(collection); err != nil {
					return err
				}
			}
			if len(paths) == 0 {
				paths = []string{standardStream}
			}
			size, err := sizeOfFiles(paths)
			if err != nil {
				return err
			}
			games, err := store.Open(command.Context(), *db)
			if err != nil {
				return err
			}
			run := importer{command: command, games: games, collection: collection, progress: newProgress(command, "importing (bytes)", size)}
			return errors.Join(run.readAll(paths), games.Close())
		},
	}
	command.Flags().StringVar(&collection, "collection", "", "a secret label under which to file the records that are not from an export")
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

type importer struct {
	command    *cobra.Command
	games      *store.Store
	collection string
	progress   progress

	fileName                string // of the one being read
	added, present, refused int
}

func (m *importer) readAll(paths []string) (err error) {
	for i := 0; i < len(paths) && err == nil; i++ {
		err = m.readFile(paths[i])
	}
	if err == nil {
		m.progress.finish()
	} else {
		m.progress.interrupt()
	}
	fmt.Fprintf(m.command.OutOrStdout(), "%d games imported, %d there already, %d refused\n", m.added, m.present, m.refused)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w; run it again to add the rest", m.fileName, stopped(m.command.Context(), err))
	case m.refused > 0:
		return fmt.Errorf("%d of %d records were refused", m.refused, m.added+m.present+m.refused)
	}
	return nil
}

func (m *importer) readFile(path string) error {
	in := m.command.InOrStdin()
	if m.fileName = "standard input"; path != standardStream {
		m.fileName = path
		file, err := os.Open(path)
		if err != nil {
			return errors.Unwrap(err)
		}
		defer file.Close()
		in = file
	}
	// Reading through a pipe lets a signal end the wait for a stream that has gone quiet.
	ctx := m.command.Context()
	text, feed := io.Pipe()
	defer text.Close()
	defer context.AfterFunc(ctx, func() { feed.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(feed, in)
		feed.CloseWithError(err)
	}()
	for chunks, err := range batches(replay.Split(countedReader{text, m.progress})) {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = m.addBatch(chunks)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type countedReader struct {
	io.Reader
	progress progress
}

func (r countedReader) Read(into []byte) (int, error) {
	n, err := r.Reader.Read(into)
	r.progress.add(n)
	return n, err
}
