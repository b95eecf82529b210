package replay

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/jsonio"
)

// recordedPlay is a [Play] that leaves out a grade of null.
type recordedPlay struct {
	Kind  engine.Kind      `json:"kind"`
	Type  int              `json:"type"`
	Rank  int              `json:"rank"`
	Chain int              `json:"chain"`
	Size  int              `json:"size"`
	Text  string           `json:"text"`
	Grade engine.BombGrade `json:"grade,omitzero"`
}

var playsAsRecorded = json.WithMarshalers(json.MarshalToFunc(func(encoder *jsontext.Encoder, play *Play) error {
	return json.MarshalEncode(encoder, (*recordedPlay)(play))
}))

// MarshalJSON leaves out each grade that is null, since a reader of format 1 that
// knows no grades would refuse the record of a plain game.
func (r Record) MarshalJSON() ([]byte, error) {
	type fields Record
	return json.Marshal(fields(r), jsonio.ReleasedForm, playsAsRecorded)
}
