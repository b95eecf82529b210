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
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Export writes finished games as JSON Lines. With no filter, it writes all, oldest first, each with
// the listing that restores it. With one, it writes those of that list, newest first, as a spectator
// reads them. It reports each damaged game, and leaves it out.
func (a *Archive) Export(ctx context.Context, out io.Writer, filter *store.Filter, format Format, progress Progress) (written, damaged int, err error) {
	buffered := bufio.NewWriterSize(out, 64<<10)
	games, read := a.Store.IDs(ctx, engine.PhaseFinished), a.exported
	if filter != nil {
		finished := *filter
		finished.Phase = engine.PhaseFinished
		games, read = a.Store.Listed(ctx, finished), a.shared
	}
	for ids, err := range batches(games, format.gamesAtOnce()) {
		if err != nil {
			return written, damaged, err
		}
		lines, errs := onEveryCore(ids, func(id string) ([]byte, error) {
			record, err := read(ctx, id)
			if err != nil {
				return nil, err
			}
			return format.lines(record)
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

// shared is a verified record with nothing that is the server's own.
func (a *Archive) shared(ctx context.Context, id string) (*replay.Record, error) {
	rows, record, err := a.verified(ctx, id)
	if err == nil {
		record.ForkedFrom = wire.ForkedFrom(&rows.Game, engine.NoSeat)
	}
	return record, err
}

// verified fails with [store.ErrNotFound], or with a [replay.Fault].
func (a *Archive) verified(ctx context.Context, id string) (*store.Rows, *replay.Record, error) {
	rows, err := a.Store.Load(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	if err := rows.Verify(); err != nil {
		return nil, nil, err
	}
	record, err := rows.Record()
	return rows, record, err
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
