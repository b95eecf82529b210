package main

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/replay"
)

// incoming is a record that verified, as rows.
type incoming struct {
	*store.Rows
	keepsID bool
}

// addBatch stores the good records in one transaction, and reports the others. It
// fails only if the database does.
func (m *importer) addBatch(chunks []replay.Chunk) error {
	records, faults := onEveryCore(chunks, m.read)
	var good []*store.Rows
	for i, record := range records {
		if faults[i] == nil {
			good = append(good, record.Rows)
		}
	}
	added, err := m.games.AddGames(m.command.Context(), good)
	if err != nil {
		return err
	}
	for i, record := range records {
		switch {
		case faults[i] != nil:
			m.refused++
			m.report(faults[i])
		case added[slices.Index(good, record.Rows)]:
			m.added++
		case !record.keepsID:
			m.present++
		default:
			if err := m.explainConflict(record.Rows, chunks[i].Line); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *importer) read(chunk replay.Chunk) (read incoming, err error) {
	record, err := chunk.Parse()
	if err != nil {
		return read, err
	}
	if read.keepsID = store.IsExported(record); read.keepsID {
		read.Rows, err = store.RestoredRows(record)
	} else {
		read.Rows, err = store.ImportedRows(*record, m.collection, time.Now())
	}
	if err != nil {
		return read, fmt.Errorf("line %d: %w", chunk.Line, err)
	}
	return read, nil
}

// explainConflict finds out why an exported game was not added.
func (m *importer) explainConflict(rows *store.Rows, line int) error {
	ctx, id := m.command.Context(), rows.Game.ID
	stored, err := m.games.Load(ctx, id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		other, err := m.games.ImportedAs(ctx, rows.Game.ImportHash.V)
		if err != nil {
			return err
		}
		m.present++
		m.report(fmt.Errorf("line %d: game %s was imported here before, and keeps the id %s", line, id, other))
	case err != nil:
		return err
	case sameRecord(rows, stored):
		m.present++
	default:
		m.refused++
		m.report(fmt.Errorf("line %d: the id %s is taken by a different game", line, id))
	}
	return nil
}

func sameRecord(a, b *store.Rows) bool {
	first, firstErr := a.Record()
	second, secondErr := b.Record()
	return firstErr == nil && secondErr == nil && reflect.DeepEqual(first, second)
}

func (m *importer) report(news error) {
	m.progress.interrupt()
	fmt.Fprintf(m.command.ErrOrStderr(), "%s: %v\n", m.fileName, news)
}
