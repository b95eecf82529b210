package wire

import (
	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/replay"
)

// ImportedPack is what became of each record of a file.
type ImportedPack struct {
	Games   []ImportedGame  `json:"games"`
	Refused []RefusedRecord `json:"refused"`
	// What had to be assumed to read the games: a sentence for each assumption, with its line.
	Warnings []string `json:"warnings"`
}

type ImportedGame struct {
	// Where the record starts, counted from 1.
	Line int    `json:"line" example:"1"`
	ID   string `json:"id" example:"mzxw6ytboi2dgnbvgy3q"`
	// False if it was in the collection already.
	New bool `json:"new"`
}

type RefusedRecord struct {
	// Where the record starts, counted from 1.
	Line    int     `json:"line" example:"2"`
	Problem Problem `json:"problem"`
}

// Preview is how each record of a text is read.
type Preview struct {
	Data []PreviewedRecord `json:"data"`
}

type PreviewedRecord struct {
	// Where the record starts, counted from 1.
	Line int `json:"line" example:"1"`
	// The game. With a problem it is abandoned before the fault, or null if its deal cannot be read.
	Record *replay.Record `json:"record" extensions:"x-nullable"`
	// Why an import would refuse it. Its params have the line at fault.
	Problem *Problem `json:"problem" extensions:"x-nullable"`
	// What had to be assumed.
	Warnings []string `json:"warnings"`
}

// WarningsOf writes what a reading assumed. The result is never nil.
func WarningsOf(reading replay.Reading, language phrase.Language) []string {
	sentences := []string{}
	for _, warning := range reading.Warnings {
		sentences = append(sentences, warning.In(language))
	}
	return sentences
}
