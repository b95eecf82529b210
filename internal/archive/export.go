package archive

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

// Export writes every finished game as JSON Lines, oldest first. It reports each
// damaged game, and leaves it out.
func (a *Archive) Export(ctx context.Context, out io.Writer, progress Progress) (written, damaged int, err error) {
	buffered := bufio.NewWriterSize(out, 64<<10)
	for ids, err := range batches(a.Store.IDs(ctx, engine.PhaseFinished)) {
		if err != nil {
			return written, damaged, err
		}
		lines, errs := onEveryCore(ids, func(id string) ([]byte, error) {
			record, err := a.exported(ctx, id)
			return jsonio.Line(record), err
		})
		for i, err := range errs {
			if err == nil {
				_, err = buffered.Write(lines[i])
			}
			switch {
			case err == nil:
				written++
			case errors.Is(err, replay.ErrBadRecord):
				damaged++
				progress.Report(fmt.Errorf("game %s is damaged: %w", ids[i], err))
			case !errors.Is(err, store.ErrNotFound): // unless it was deleted meanwhile
				return written, damaged, err
			}
		}
		progress.Add(len(ids))
	}
	return written, damaged, buffered.Flush()
}

// ReplaceExport writes beside path, and renames, so that path is never half written.
func ReplaceExport(path string, write func(io.Writer) error) error {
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
