package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

// standardStream stands for standard input or output, in place of a file.
const standardStream = "-"

func exportCommand(db *string) *cobra.Command {
	return &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write every finished game as JSON Lines, to a file or standard output",
		Long: "Write every finished game as JSON Lines, oldest first, to a file or standard output.\n" +
			"The file appears only once it is whole. It holds unlisted games too, so keep it private.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			run := exporter{command: command, db: *db}
			var err error
			if len(args) == 0 || args[0] == standardStream {
				err = run.writeTo(command.OutOrStdout())
			} else {
				err = replaceExport(args[0], run.writeTo)
			}
			if err != nil {
				return err
			}
			fmt.Fprintf(command.ErrOrStderr(), "%d games exported\n", run.written)
			if run.damaged > 0 {
				return fmt.Errorf("%d damaged games were left out", run.damaged)
			}
			return nil
		},
	}
}

type exporter struct {
	command          *cobra.Command
	db               string
	written, damaged int
}

func (e *exporter) writeTo(out io.Writer) (err error) {
	ctx := e.command.Context()
	games, err := store.OpenExisting(ctx, e.db)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, games.Close()) }()
	total, err := games.Count(ctx, engine.PhaseFinished)
	if err != nil {
		return err
	}
	progress, buffered := newProgress(e.command, "exporting", total), bufio.NewWriterSize(out, 64<<10)
	for ids, err := range batches(games.IDs(ctx, engine.PhaseFinished)) {
		if err == nil {
			err = e.writeBatch(buffered, games, ids, progress)
		}
		if err != nil {
			progress.interrupt()
			return stopped(ctx, err)
		}
		progress.add(len(ids))
	}
	progress.finish()
	return buffered.Flush()
}

func (e *exporter) writeBatch(out io.Writer, games *store.Store, ids []string, progress progress) error {
	lines, errs := onEveryCore(ids, func(id string) ([]byte, error) {
		record, err := games.Export(e.command.Context(), id)
		if err != nil {
			return nil, err
		}
		return jsonio.Line(record), nil
	})
	for i, err := range errs {
		switch {
		case errors.Is(err, store.ErrNotFound): // deleted meanwhile
		case errors.Is(err, replay.ErrBadRecord):
			e.damaged++
			progress.interrupt()
			fmt.Fprintf(e.command.ErrOrStderr(), "game %s is damaged: %v\n", ids[i], err)
		case err != nil:
			return err
		default:
			if _, err := out.Write(lines[i]); err != nil {
				return err
			}
			e.written++
		}
	}
	return nil
}

// replaceExport writes beside path, and renames, so that path is never half written.
func replaceExport(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := checkReplaceable(path); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(path), ".export-*.partial")
	if err != nil {
		return fmt.Errorf("the folder %s cannot be written: %w", filepath.Dir(path), errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	if err = write(partial); err == nil {
		err = partial.Sync()
	}
	if err := errors.Join(err, partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}

// checkReplaceable keeps a slip such as "export doudizhu.db" from destroying a file.
func checkReplaceable(path string) error {
	const exportStart = `{"format":`
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file; name one, or none for standard output", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(exportStart))))
	if err == nil && len(start) > 0 && string(start) != exportStart {
		return fmt.Errorf("%s exists and is not an export, so it is left alone; give another name", path)
	}
	return err
}
