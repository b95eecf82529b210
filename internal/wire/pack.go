package wire

// ImportedPack is what became of each record of a file.
type ImportedPack struct {
	Games   []ImportedGame  `json:"games"`
	Refused []RefusedRecord `json:"refused"`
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
