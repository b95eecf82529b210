package archive

import (
	"bytes"
	"context"
	"slices"

	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/idempotency"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// The limits of a pack. Botzone's files have 100 matches each.
const (
	MaxPackBytes   = 3 << 20
	MaxPackRecords = 100
)

// Pack is a file's records, each read or refused.
type Pack []packed

type packed struct {
	line int
	replay.Reading
	fault error
}

// ReadPack fails if there are no records, or too many.
func ReadPack(file []byte, encoding replay.Encoding) (Pack, error) {
	var pack Pack
	for chunk, err := range encoding.Split(bytes.NewReader(file)) {
		if err != nil {
			return nil, err
		}
		if len(pack) == MaxPackRecords && pack.anyIsGood() {
			return nil, problem.New(problem.TooLarge, "pack_too_long", "most", MaxPackRecords)
		} else if len(pack) == MaxPackRecords {
			break
		}
		reading, fault := chunk.Read()
		pack = append(pack, packed{chunk.Line, reading, fault})
	}
	if len(pack) == 0 {
		return nil, problem.New(problem.BadRecord, "no_record")
	}
	return pack, nil
}

// Preview writes how each record was read.
func (p Pack) Preview(language phrase.Language) *wire.Preview {
	preview := &wire.Preview{}
	for _, read := range p {
		shown := wire.PreviewedRecord{Line: read.line, Record: read.Record, Warnings: wire.WarningsOf(read.Reading, language)}
		if read.fault != nil {
			shown.Record, shown.Problem = read.Partial, new(wire.ProblemOf(wire.RefusalOf(read.fault), language))
		}
		preview.Data = append(preview.Data, shown)
	}
	return preview
}

func (p Pack) anyIsGood() bool {
	return slices.ContainsFunc(p, func(read packed) bool { return read.fault == nil })
}

// ImportPack is [Archive.Import] for all of a pack's good records, in one transaction.
// It tells made how many games this call added. If none is good, it fails with the first one's fault.
func (a *Archive) ImportPack(ctx context.Context, pack Pack, collection string, key *idempotency.Key, language phrase.Language, made func(games int)) (*wire.ImportedPack, error) {
	if !pack.anyIsGood() {
		return nil, pack[0].fault
	}
	now := a.Clock.Now()
	return idempotency.Once(ctx, a.Store, key, now, func() (*wire.ImportedPack, error) {
		answer := &wire.ImportedPack{Games: []wire.ImportedGame{}, Refused: []wire.RefusedRecord{}, Warnings: []string{}}
		var games []*store.Rows
		for _, read := range pack {
			if read.fault != nil {
				answer.Refused = append(answer.Refused, wire.RefusedRecord{Line: read.line, Problem: wire.ProblemOf(wire.RefusalOf(read.fault), language)})
				continue
			}
			rows, err := importedRows(*read.Record, collection, now)
			if err != nil {
				return nil, err
			}
			answer.Warnings = append(answer.Warnings, wire.WarningsOf(read.Reading, language)...)
			games, answer.Games = append(games, rows), append(answer.Games, wire.ImportedGame{Line: read.line, ID: rows.Game.ID})
		}
		added, err := a.Store.AddGames(ctx, games)
		if err != nil {
			return nil, err
		}
		made(len(slices.DeleteFunc(slices.Clone(added), func(isNew bool) bool { return !isNew })))
		for i := 0; i < len(games) && err == nil; i++ {
			if answer.Games[i].New = added[i]; !added[i] {
				answer.Games[i].ID, err = a.Store.ImportedAs(ctx, games[i].Game.ImportHash.V)
			}
		}
		// The answer is kept after the games: a repeat that misses it still adds nothing.
		if err == nil && key != nil {
			err = a.Store.SaveAnswer(ctx, *key.Seal(answer, now))
		}
		return answer, err
	})
}
