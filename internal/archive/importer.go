package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

// Importer adds the records of whole files, and counts them. Exported games keep
// their ids and listing, and any other is filed under Collection, which may be "".
type Importer struct {
	*Archive
	Collection              string
	Encoding                replay.Encoding
	Added, Present, Refused int
}

// Read imports one file, and reports each bad record and each warning.
func (m *Importer) Read(ctx context.Context, file io.Reader, report func(error)) error {
	// Reading through a pipe lets ctx end the wait for a stream that has gone quiet.
	text, feed := io.Pipe()
	defer text.Close()
	defer context.AfterFunc(ctx, func() { feed.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(feed, file)
		feed.CloseWithError(err)
	}()
	for chunks, err := range batches(m.Encoding.Split(text), batchSize) {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = m.addBatch(ctx, chunks, report)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// incoming is a record that verified, as rows.
type incoming struct {
	*store.Rows
	keepsID  bool
	warnings []*engine.Refusal
}

// addBatch stores the good records in one transaction, and reports the others. It
// fails only if the database does.
func (m *Importer) addBatch(ctx context.Context, chunks []replay.Chunk, report func(error)) error {
	records, faults := onEveryCore(chunks, m.parse)
	var good []*store.Rows
	for i, record := range records {
		if faults[i] == nil {
			good = append(good, record.Rows)
		}
	}
	added, err := m.Store.AddGames(ctx, good)
	for i := 0; i < len(records) && err == nil; i++ {
		for _, warning := range records[i].warnings {
			report(fmt.Errorf("warning: %w", warning))
		}
		switch record := records[i]; {
		case faults[i] != nil:
			m.Refused++
			report(faults[i])
		case added[slices.Index(good, record.Rows)]:
			m.Added++
		case !record.keepsID:
			m.Present++
		default:
			err = m.explainConflict(ctx, record.Rows, chunks[i].Line, report)
		}
	}
	return err
}

func (m *Importer) parse(chunk replay.Chunk) (read incoming, err error) {
	reading, err := chunk.Read()
	if err != nil {
		return read, err
	}
	record := reading.Record
	read.warnings = reading.Warnings
	if read.keepsID = isExported(record); read.keepsID {
		read.Rows, err = restoredRows(record)
	} else {
		read.Rows, err = importedRows(*record, m.Collection, m.Clock.Now())
	}
	if err != nil {
		return read, fmt.Errorf("line %d: %w", chunk.Line, err)
	}
	return read, nil
}

// explainConflict finds out why an exported game was not added.
func (m *Importer) explainConflict(ctx context.Context, rows *store.Rows, line int, report func(error)) error {
	id := rows.Game.ID
	stored, err := m.Store.Load(ctx, id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		other, err := m.Store.ImportedAs(ctx, rows.Game.ImportHash.V)
		if err != nil {
			return err
		}
		m.Present++
		report(fmt.Errorf("line %d: game %s was imported here before, and keeps the id %s", line, id, other))
	case err != nil:
		return err
	case sameRecord(rows, stored):
		m.Present++
	default:
		m.Refused++
		report(fmt.Errorf("line %d: the id %s is taken by a different game", line, id))
	}
	return nil
}

func sameRecord(a, b *store.Rows) bool {
	first, firstErr := a.Record()
	second, secondErr := b.Record()
	return firstErr == nil && secondErr == nil && reflect.DeepEqual(first, second)
}
