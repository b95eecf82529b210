package puzzle

import (
	"bytes"
	"context"
	_ "embed"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/internal/jsonio"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/models"
)

// shippedFile is made by the command in docs/puzzles.md.
//
//go:embed shipped.jsonl
var shippedFile []byte

type shippedLine struct {
	ID       string `json:"id"`
	Rules    string `json:"rules"`
	Hands    string `json:"hands"`
	Landlord int    `json:"landlord"`
	Rating   int    `json:"rating"`
	Themes   string `json:"themes"`
}

// Line writes a new puzzle as the shipped file has it.
func Line(row *models.Puzzle) []byte {
	return jsonio.Line(shippedLine{row.ID, row.Rules, row.Hands, row.Landlord, rating.Points(row.Rating), row.Themes})
}

var shipped = sync.OnceValue(func() (rows []models.Puzzle) {
	for text := range bytes.Lines(shippedFile) {
		var line shippedLine
		if err := json.Unmarshal(text, &line); err != nil {
			panic(err) // a test reads the file
		}
		rows = append(rows, untried(models.Puzzle{ID: line.ID, Rules: line.Rules, Hands: line.Hands, Landlord: line.Landlord}, line.Rating, line.Themes))
	}
	return rows
})

// Stock gives a database the shipped puzzles that it lacks.
func Stock(ctx context.Context, db *store.Store) error {
	_, err := db.AddPuzzles(ctx, shipped()...)
	return err
}
